# Packages the VS Code extension, then lints and type-checks it.

cd editors/vscode
npm run package
npm run check
