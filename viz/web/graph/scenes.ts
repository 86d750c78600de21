// Makes the pictures of one compilation, and keeps the latest.

import type { Compilation } from '../model';
import { plural } from '../ui/dom';
import { withProgress } from '../ui/status';
import { blocksScene } from './blocks_view';
import type { Scene } from './scene';
import { SeaView } from './sea_view';
import { ShownGraph } from './shown_graph';
import type { ShowOptions } from './shown_graph';

const SLOW_NODE_COUNT = { blocks: 5000, sea: 1000 };
const MAX_KEPT_SCENES = 40;

export class Scenes {
  private readonly kept = new Map<string, Scene>();
  private sea?: { key: string; view: SeaView };

  constructor(readonly compilation: Compilation) {}

  async get(view: 'blocks' | 'sea', options: ShowOptions): Promise<Scene> {
    const key = JSON.stringify([view, options]);
    const make = (): Scene => {
      const graph = new ShownGraph(this.compilation, options);
      return view === 'sea' ? this.seaFor(options).scene(graph) : blocksScene(graph);
    };
    const { size } = this.compilation.passes[options.pass]!.nodes;
    const scene =
      this.kept.get(key) ??
      (size < SLOW_NODE_COUNT[view] ? make() : await withProgress(`Laying out ${plural(size, 'node')}`, make));
    this.kept.set(key, scene);
    if (this.kept.size > MAX_KEPT_SCENES) this.kept.delete(this.kept.keys().next().value!);
    return scene;
  }

  private seaFor(options: ShowOptions): SeaView {
    const key = JSON.stringify({ ...options, pass: 0, changes: false });
    if (this.sea?.key !== key) this.sea = { key, view: new SeaView(this.compilation, options) };
    return this.sea.view;
  }
}
