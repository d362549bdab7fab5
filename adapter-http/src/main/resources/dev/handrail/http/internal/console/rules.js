import {call, card, citeRule, commaList, count, el, table, tag} from './page.js';

export default async function rules({files, task, context}) {
  if (files || task) {
    const explained = await call('explain_rules', {files: commaList(files), task, context: context || null});
    return {
      status: `${explained.rules.filter(rule => rule.applies).length} of ${count(explained.rules.length, 'rule')} apply.`,
      body: [
        card('Why', table(['Rule', 'Verdict', 'Reason'],
          explained.rules.map(rule => [citeRule(rule), tag(rule.applies ? 'applies' : 'no'), rule.reason]))),
        problems(explained),
      ],
    };
  }
  const listing = await call('list_rules', {context: context || '*', max_chars: 1000000});
  return {
    status: `${count(listing.total, 'rule')}${listing.next_offset ? `, of which ${listing.rules.length} are shown` : ''}.`,
    body: [
      card('Rules', table(['Rule', 'Applies', 'File', 'Description'],
        listing.rules.map(rule => [citeRule(rule), scope(rule), el('span.faint', rule.file), rule.description]))),
      problems(listing),
    ],
  };
}

const scope = rule => rule.always ? 'always' : rule.globs.join(', ') || rule.language || rule.trigger;

const problems = reply => reply.problems.length > 0
  && card('Problems', table(['File', 'Severity', 'Reason'], reply.problems.map(it => [it.file, tag(it.severity), it.reason])));
