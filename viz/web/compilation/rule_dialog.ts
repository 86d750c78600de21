// Shows the text of the rule that the state names.

import type { Compilation } from '../model';
import { textsOfRule } from '../read/rules';
import type { Choices } from '../state';
import { gutter, tokensOf } from '../ui/code';
import { html, part, span } from '../ui/dom';
import type { Child } from '../ui/dom';

function describeRule(compilations: Compilation[], name: string): Child[] {
  const texts = textsOfRule(compilations, name);
  const lines = texts.flatMap(({ file, line, text }, index) => [
    file !== texts[index - 1]?.file ? html('h3', {}, file) : text.includes('\n') && html('hr'),
    ...text.split('\n').map((code, row) => {
      const tokens = tokensOf(
        code,
        0,
        (token) => token.textContent === `"${name}"` && token.classList.add('mark', 'selected'),
      );
      return html('div', { class: 'line' }, gutter(String(line + row)), tokens);
    }),
  ]);
  const lack = 'This page does not have its text. It is written in C++, in a plugin or in another version of Seafan.';
  return [html('h2', {}, 'The rule ', span('rule', name)), texts.length === 0 && html('p', {}, lack), ...lines];
}

export class RuleDialog {
  private readonly dialog = part('rule') as HTMLDialogElement;

  constructor(private readonly store: Choices) {
    this.dialog.addEventListener('close', () => !this.dialog.open && store.state.rule && store.set({ rule: '' }));
  }

  show(compilations: Compilation[]): void {
    const { rule } = this.store.state;
    if (!rule || compilations.length === 0) return this.dialog.close();
    part('rule-text').replaceChildren(html('div', {}, describeRule(compilations, rule)));
    if (!this.dialog.open) this.dialog.showModal();
    part('rule-text').querySelector('.selected')?.scrollIntoView({ block: 'center' });
  }
}
