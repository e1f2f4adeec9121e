// The page for teachers: plans with their links for Present, and homework that is ready to hand out.
import { h } from 'preact';
import { Dialog } from '../dialog.js';
import { button } from '../text-view/controls.js';
import { addressOf } from './handing-out.js';

/** @param {Page} page @param {() => Promise<import('./editor.js').Editor | undefined>} openEditor */
export async function openTeachersPage(page, openEditor) {
  const { core } = page;
  if (!(await page.packs.require(core.call('teachingPacks')))) return page.surface.request();
  const { page: texts, plans } = core.call('teachingPlans');
  /** @param {string} key @param {Record<string, unknown>} [facts] */
  const text = (key, facts = {}) => texts[key].replace(/{(\w+)}/g, (_, name) => String(facts[name]));

  /** @param {string} [homework] a ready one's id */
  const edit = async (homework) => {
    dialog.close();
    const editor = await openEditor();
    if (homework) editor?.replace(core.call('readyHomework', homework));
  };

  /** @param {string} plan @param {Meeting} meeting @param {number} number 0 for the only one */
  const meetingView = (plan, { parts, homework, questions, homeworkMinutes }, number) =>
    h('div', { class: 'meeting' }, [
      h(
        'b',
        null,
        text(number ? 'meeting' : 'only', { number, minutes: parts.reduce((sum, { minutes }) => sum + minutes, 0) }),
      ),
      h(
        'ul',
        null,
        parts.map((part) =>
          h('li', null, [
            h('a', { href: addressOf(part.link), target: '_blank' }, text('present', part)),
            ' ',
            h('small', null, text(part.first === part.last ? 'step' : 'steps', part)),
          ]),
        ),
      ),
      h(
        'p',
        null,
        button(text('homework'), () => edit(homework), { path: `ready.${plan}.${homework}` }),
      ),
      h('small', null, text('questions', { questions, minutes: homeworkMinutes })),
    ]);

  const dialog = new Dialog(page, 'teachers.title', () => [
    h('p', null, text('about')),
    Object.entries(plans).map(([plan, { title, about, meetings }]) => [
      h('h3', null, title),
      h('p', null, about),
      h(
        'div',
        { class: 'meetings' },
        meetings.map((meeting, i) => meetingView(plan, meeting, meetings.length > 1 ? i + 1 : 0)),
      ),
    ]),
    h('p', null, h('small', null, text('times'))),
    h('h3', null, text('own')),
    h('p', null, text('own-about')),
    h(
      'p',
      null,
      button(text('editor'), () => edit(), { path: 'teachers.editor' }),
    ),
  ]);
  dialog.open();
}
