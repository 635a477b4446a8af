import { Uri, type Webview } from 'vscode';

/** The page holds no data, and may load only our own script and styles. */
export function pageHtml(webview: Webview, folder: Uri): string {
  const source = (name: string): string => webview.asWebviewUri(Uri.joinPath(folder, name)).toString();
  const nonce = crypto.randomUUID();
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Pool preview</title>
    <link rel="stylesheet" href="${source('panel.css')}">
  </head>
  <body><script nonce="${nonce}" src="${source('panel.js')}"></script></body>
</html>`;
}
