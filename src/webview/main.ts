import { html, render } from 'lit-html';
import type { ToPanel } from '../contract/protocol-panel.ts';
import { form } from './form.ts';
import { focusQuery, host, send } from './host.ts';
import { messages } from './messages.ts';
import { Panel } from './panel.ts';
import { tree } from './tree.ts';

const draw = () => void render(html`${form(panel)}${messages(panel)}${tree(panel)}`, document.body);
const panel: Panel = new Panel(draw, host.getState());

window.addEventListener('message', ({ data }: MessageEvent<ToPanel>) => panel.receive(data));
// The editor focuses the page as a whole when the view is opened.
window.addEventListener('focus', () => document.activeElement === document.body && focusQuery());
draw();
send({ type: 'ready', query: panel.query });
