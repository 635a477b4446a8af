import type { Panel, Place } from '../../../server/src/protocol';

/** From the extension to the page. */
export type Update = { readonly panel: Panel } | { readonly notice: string };

/** From the page to the extension. */
export type Action =
  | { readonly type: 'ready' }
  | { readonly type: 'choose'; readonly key: string }
  | { readonly type: 'reveal'; readonly place: Place }
  | { readonly type: 'pickStack' };
