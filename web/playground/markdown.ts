// Draws the server's Markdown. It makes nodes and never markup, and no link or image, so whatever a
// shared program prints stays text.

import { Lexer } from 'marked';
import type { MarkedToken, Token } from 'marked';
import { element } from '../../internal/timeline/page/dom';

export function markdown(text: string): HTMLElement {
  return element('div', { class: 'markdown' }, ...draw(new Lexer().lex(text)));
}

function draw(tokens: Token[]): (Node | string)[] {
  return (tokens as MarkedToken[]).flatMap((token) => {
    switch (token.type) {
      case 'paragraph':
        return element('p', {}, ...draw(token.tokens));
      case 'strong':
        return element('strong', {}, ...draw(token.tokens));
      case 'list':
        return element(token.ordered ? 'ol' : 'ul', {}, ...token.items.map((item) => element('li', {}, ...draw(item.tokens))));
      case 'code':
        return element('pre', {}, token.text);
      case 'codespan':
        return element('code', {}, token.text);
      case 'text':
        return token.tokens ? draw(token.tokens) : token.text;
      case 'escape':
        return token.text;
      default:
        return token.raw;
    }
  });
}
