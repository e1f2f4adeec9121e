// The Export dialog: a figure, its numbers, and the lab's PyTorch script.
import { h } from 'preact';
import { Dialog } from '../dialog.js';
import { download } from '../download.js';
import { button, select } from '../text-view/controls.js';

const PNG_DENSITY = 2;
/** Excel reads a CSV file as UTF-8 only if it starts with this. */
const BYTE_ORDER_MARK = '\uFEFF';

/** @param {string} svg */
const svgAddress = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

/** @param {string} svg */
async function toPng(svg) {
  const image = Object.assign(new Image(), { src: svgAddress(svg) });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_DENSITY, image.height * PNG_DENSITY);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** @param {Page} page */
export function openExport(page) {
  const { core } = page;
  /** @type {{ subject: string, pytorch: boolean, figures: (Choice & { numbers: boolean })[] }} */
  const { subject, pytorch, figures } = JSON.parse(core.call('exports', '{}'));
  let figure = figures.find(({ value }) => value === subject) ?? figures[0];
  let format = 'tsv';
  /** @param {string} kind */
  const exported = (kind) => core.call('export', JSON.stringify({ format: kind, name: figure?.value }));
  /** @param {string} kind @param {string} file @param {() => BlobPart | Promise<BlobPart>} make */
  const offer = (kind, file, make) => button(dialog.text(`export.${kind}`), () => dialog.attempt(async () => download(file, await make())), { path: kind });

  const figurePart = () => {
    const svg = exported('svg');
    /** @param {string} chosen */
    const chooseFigure = (chosen) => dialog.attempt(() => void (figure = figures.find(({ value }) => value === chosen) ?? figure));
    const formats = ['tsv', 'numpy', 'latex'].map((value) => ({ value, label: dialog.text(`export.${value}`) }));
    return [
      select(dialog.text('export.figure'), figure.value, figures, chooseFigure, 'figure'),
      h('img', { class: 'picture', src: svgAddress(svg), alt: figure.label }),
      h('div', { class: 'row' }, [
        offer('svg', `${figure.value}.svg`, () => svg),
        offer('png', `${figure.value}.png`, () => toPng(svg)),
        figure.numbers && offer('csv', `${figure.value}.csv`, () => BYTE_ORDER_MARK + exported('csv')),
        figure.numbers && select(dialog.text('export.copy-for'), format, formats, (chosen) => dialog.attempt(() => void (format = chosen)), 'format'),
      ]),
      figure.numbers && dialog.copyable('numbers', dialog.text('export.numbers'), exported(format), 4),
    ];
  };
  const script = pytorch ? exported('pytorch') : '';
  const scriptPart = () => [dialog.copyable('script', dialog.text('export.script'), script, 18), offer('pytorch', 'dikkat.py', () => script)];
  const dialog = new Dialog(page, 'export.title', () =>
    h('div', { class: 'halves' }, h('div', null, figure && figurePart()), h('div', null, pytorch && scriptPart())),
  );
  dialog.open();
}
