import * as vscode from "vscode";

/** The webview's document. It may load the extension's own script, styles and fonts, and nothing else. */
export function page(webview: vscode.Webview, assets: vscode.Uri): string {
  const asset = (name: string): vscode.Uri => webview.asWebviewUri(vscode.Uri.joinPath(assets, name));
  const own = webview.cspSource;
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${own}; style-src ${own}; font-src ${own}" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>Curve Fit</title>
    <link rel="stylesheet" href="${asset("webview.css")}" />
  </head>
  <body>
    <script src="${asset("webview.js")}"></script>
  </body>
</html>`;
}
