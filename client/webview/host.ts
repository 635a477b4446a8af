import type { Action } from '../src/panel/messages';

/** What outlasts a redraw, and the panel being hidden. */
interface State {
  readonly closedSections?: readonly string[];
  readonly hidesDefaults?: boolean;
}

declare function acquireVsCodeApi(): {
  postMessage(action: Action): void;
  getState(): State | undefined;
  setState(state: State): void;
};

const api = acquireVsCodeApi();

export function send(action: Action): void {
  api.postMessage(action);
}

export function state(): State {
  return api.getState() ?? {};
}

export function remember(change: State): void {
  api.setState({ ...state(), ...change });
}
