// Leads from a node of a compilation to what the run showed at its place.

import { allNodesOf, withDescendants } from '../analysis/history';
import { sourceOf } from '../analysis/places';
import type { Compilation } from '../model';
import { html } from '../ui/dom';
import type { Child } from '../ui/dom';
import type { Links } from './links';

export function nodeInRun(links: Links, compilationId: number, compilation: Compilation, id: number): Child[] {
  const node = allNodesOf(compilation).get(id)!;
  if (node.category === 'constant') return [];
  const script = links.report.scriptNames.indexOf(sourceOf(compilation, node)?.file ?? '');
  const site = links.siteAt({ script, offset: node.scriptOffset });
  const family = withDescendants(compilation, [id]);
  const named = links.report.findings.filter(
    (finding) => finding.compilation === compilationId && family.has(finding.node),
  );
  const leads = [...new Set([...named, ...(site?.findings ?? [])])].flatMap((finding) =>
    finding.place
      ? links.toPlace(finding.place, finding, `Finding: ${finding.heading}, ${links.share(finding.samples)}`)
      : [],
  );
  if (site?.shapes.size) leads.push(links.toShapesOf(site));
  return leads.length ? [html('p', { class: 'leads' }, leads)] : [];
}
