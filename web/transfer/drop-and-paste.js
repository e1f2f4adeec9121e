// Files and text that are dropped or pasted anywhere on the page.

/** @param {Page} page @param {import('../lazy-panels.js').LazyPanels} panels */
export function attachDropAndPaste(page, panels) {
  addEventListener('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
  addEventListener('drop', (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    document.querySelector('dialog')?.close();
    // A dropped table goes into the matrix under the pointer, so the core must know where that is.
    page.core.call('pointerMove', event.clientX, event.clientY, false);
    page.surface.draw();
    const files = [...event.dataTransfer.files];
    const entry = event.dataTransfer.items[0]?.webkitGetAsEntry();
    const folder = entry?.isDirectory && /** @type {FileSystemDirectoryEntry} */ (entry);
    panels.use(({ importing }) => (folder ? importing().takeFolder(folder) : importing().take(files)));
  });
  addEventListener('paste', (event) => {
    const text = event.clipboardData?.getData('text/plain');
    const onCanvas = document.activeElement === page.surface.canvas;
    // The clipboard may hold both a picture and text, as after copying cells from a spreadsheet or a picture from a web
    // page. The picture is then used only in a lab that takes one.
    const picture = [...(event.clipboardData?.files ?? [])].find(({ type }) => type.startsWith('image/'));
    if (picture && (!text || page.core.call('importOffer').takesPicture)) {
      document.querySelector('dialog')?.close();
      panels.use(({ importing }) => importing().take([picture]));
    } else if (text && onCanvas) {
      panels.use(({ importing }) => importing().takeText(text));
    }
  });
}
