// The HTML view's page.
import { h } from 'preact';
import { button, control, select } from './controls.js';
import { explain, figure } from './figures.js';
import { guideCard } from './guide.js';
import { chapterLists, decoding, introduction } from './map.js';

/** @typedef {import('./text-view.js').TextView} TextView */

/** @param {TextView} view @param {Outline} outline */
function toolbar(view, { lab, labs, language, languages, undo, redo, commands, map }) {
  /** @param {'undo' | 'redo' | 'reset'} action @param {boolean} usable */
  const tool = (action, usable) =>
    button(view.text(`action.${action}`), () => view.act([action]), { path: action, usable });
  return h('header', { class: 'row' }, [
    labs && !map && button(view.text('map.name'), () => view.enter(['openMap']), { path: 'map.open' }),
    labs && !map && select(view.text('text-view.labs'), lab, labs, (name) => view.act(['enterLab', name, true]), 'lab'),
    languages &&
      select(view.text('action.language'), language, languages, (text) => view.act(['setView', 'lang', text]), 'lang'),
    [tool('undo', undo), tool('redo', redo), tool('reset', true)],
    labs &&
      commands
        .filter((command) => !map || command === 'teachers')
        .map((command) =>
          button(view.text(`action.${command}`), () => view.page.runCommand(command), { path: command }),
        ),
    !view.forced && button(view.text('action.canvas-view'), () => view.switchTo('canvas'), { path: 'canvas-view' }),
  ]);
}

/** @param {TextView} view @param {Outline} outline */
function settings(view, { examples, controls }) {
  if (!examples && controls.length === 0) return null;
  const presets = examples?.map((name, number) =>
    button(name, () => view.act(['choosePreset', number]), { path: `presets.${number}` }),
  );
  return h('section', null, [
    h('h2', null, view.text('text-view.controls')),
    presets && h('div', { class: 'row', role: 'group', 'aria-label': view.text('action.presets') }, presets),
    h(
      'div',
      { class: 'controls' },
      controls.map((one) => control(view, one)),
    ),
  ]);
}

/** It changes too often to be read out. @param {TextView} view @param {NonNullable<Outline['progress']>} progress */
function progressBar(view, { percent, label, paused }) {
  return h('div', { class: 'row progress', 'aria-live': 'off' }, [
    h('label', null, label, h('progress', { max: 100, value: percent, 'data-path': 'progress' })),
    button(view.text(paused ? 'action.resume' : 'action.pause'), () => view.act(['pauseComputing', !paused]), {
      path: 'progress.pause',
    }),
  ]);
}

/** @param {TextView} view @param {string} failure */
function failureNotice(view, failure) {
  const retry = button(view.text('action.retry'), () => view.act(['pauseComputing', false]), { path: 'retry.failure' });
  return h('p', { class: 'problem', 'data-path': 'notice.failure' }, failure, ' ', retry);
}

/** Notices, refusals and the selected number's arithmetic: all that is read out as it changes. @param {TextView} view @param {Outline} outline */
function dock(view, { notices, explanation, inspector, busy, progress, failure }) {
  /** @param {CellOutline} piece */
  const term = ({ text, cell, label }) =>
    cell ? h('button', { type: 'button', title: label, onClick: () => explain(view, cell) }, text) : text;
  const refusals = [...view.problems.messages, view.refusal]
    .filter(Boolean)
    .map((message) => h('p', { class: 'problem' }, message));
  const arithmetic = explanation && [
    h('p', null, h('b', null, explanation.question)),
    explanation.lines.map((pieces) => h('p', { class: 'formula' }, pieces.map(term))),
    h('p', null, h('small', null, explanation.note)),
  ];
  const working = busy && !failure && !progress?.paused;
  return h(
    'aside',
    {
      class: 'dock',
      tabIndex: 0,
      'data-path': 'inspector',
      'aria-label': view.text('text-view.explanation'),
      'aria-live': 'polite',
      'aria-busy': working,
    },
    [
      progress && progressBar(view, progress),
      failure && failureNotice(view, failure),
      notices.map((notice) => h('p', { class: 'notice' }, notice)),
      refusals,
      inspector && (arithmetic ?? h('p', null, view.text('text-view.select'))),
    ],
  );
}

/** @param {{ view: TextView, outline: Outline }} properties */
export function pageView({ view, outline }) {
  const panels = outline.panels.map(({ name, title, controls, figures }) =>
    h('section', { key: outline.lab + name, 'data-path': `panel.${name}` }, [
      h('h2', null, title),
      h(
        'div',
        { class: 'controls' },
        controls.map((one) => control(view, one)),
      ),
      h(
        'div',
        { class: 'figures' },
        figures.map((one) => figure(view, one)),
      ),
    ]),
  );
  const pointed =
    outline.guide?.point &&
    `[data-path="${CSS.escape(outline.guide.point)}"] { outline: 3px solid var(--accent); outline-offset: 2px; }`;
  return [
    toolbar(view, outline),
    h('main', null, [
      h('h1', { tabIndex: -1 }, `${view.text('app.name')}: ${outline.name}`),
      view.forced && h('p', null, view.text('app.no-webgl')),
      outline.guide && guideCard(view, outline.guide),
      outline.map && introduction(view, outline.map),
      settings(view, outline),
      outline.map && decoding(view, outline.map),
      panels,
      outline.map && chapterLists(view, outline.map),
    ]),
    dock(view, outline),
    pointed && h('style', null, pointed),
  ];
}
