import {call, card, count, el, notices, table, withAttributes} from './page.js';

const DAY = 24 * 60 * 60 * 1000;

export default async function usage({days}) {
  const it = await call('get_usage', {days, limit: 15});
  const figure = (number, meaning) => el('div.card', el('strong.figure', number.toLocaleString('en')), el('span.faint', meaning));
  const tallies = (title, header, list) => card(title, table(['Times', header], list.map(({name, count}) => [count, name])));
  const never = (title, {names, total}) => card(`${title} (${total})`, el('ul', names.map(name => el('li', name))));
  return {
    status: `The last ${count(it.days, 'day')}, on this machine.`,
    body: [
      notices(it.recording ? [] : ['Calls are not being recorded, because the setting "usage" is off.']),
      el('div.columns',
        figure(it.calls, `calls, of which ${it.failures} failed`),
        figure(it.chars_served, 'characters served in passages'),
        figure(it.chars_in_whole_files - it.chars_served, 'characters saved against whole files')),
      card('Calls a day', chart(it)),
      el('div.columns',
        tallies('Standards served', 'File', it.standards),
        tallies('Rules served', 'Rule', it.rules),
        tallies('Found no answer', 'Question', it.unanswered),
        never('Standards never served', it.standards_never_served),
        never('Rules never served', it.rules_never_served),
        card('Gates that refuse most', table(['Refused', 'Gate'],
          it.gates.map(gate => [`${gate.refusals} of ${gate.tries}`, `${gate.name}: ${gate.refused_by[0].name}`])))),
    ],
  };
}

function chart({days, per_day: perDay}) {
  const calls = new Map(perDay.map(day => [day.name, day.count]));
  const most = Math.max(1, ...calls.values());
  const dates = Array.from({length: days}, (any, i) => new Date(Date.now() - (days - 1 - i) * DAY).toISOString().slice(0, 10));
  const bars = dates.map(date => {
    const bar = withAttributes(el('div'), {title: `${date}: ${count(calls.get(date) ?? 0, 'call')}`});
    bar.style.height = `${100 * (calls.get(date) ?? 0) / most}%`;
    return bar;
  });
  return [
    withAttributes(el('div.chart', bars), {role: 'img', 'aria-label': perDay.map(day => `${day.name}: ${day.count}`).join(', ')}),
    el('div.axis', el('span', dates[0]), el('span', `at most ${most}`), el('span', dates.at(-1))),
  ];
}
