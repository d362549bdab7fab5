// Shows one view at a time. A view is a function from its form's fields to a status line and a body.
import {el} from './page.js';
import briefs from './briefs.js';
import rules from './rules.js';
import search from './search.js';
import usage from './usage.js';
import work from './work.js';

const views = {search, rules, work, briefs, usage};
const needNoInput = ['rules', 'work', 'usage'];
const latestRun = {};

async function run(name, button) {
  const section = document.getElementById(name);
  const fields = Object.fromEntries(new FormData(section.querySelector('form'), button));
  const status = section.querySelector('[role=status]');
  const thisRun = latestRun[name] = Symbol();
  status.textContent = 'Working…';
  const result = await views[name](fields).catch(failure => ({status: failure.message, failed: true}));
  if (latestRun[name] === thisRun) {
    status.textContent = result.status;
    status.classList.toggle('bad', Boolean(result.failed));
    section.querySelector('.out').replaceChildren(el('div', result.body));
  }
}

function show() {
  const name = Object.keys(views).find(view => location.hash === `#${view}`) ?? 'search';
  document.querySelectorAll('main > section').forEach(section => section.hidden = section.id !== name);
  document.querySelectorAll('nav a').forEach(link => link.ariaCurrent = link.hash === `#${name}` ? 'page' : null);
  scrollTo(0, 0);
  if (needNoInput.includes(name)) {
    run(name);
  }
}

for (const name of Object.keys(views)) {
  document.querySelector(`#${name} form`).onsubmit = event => {
    event.preventDefault();
    run(name, event.submitter);
  };
}

addEventListener('keydown', event => {
  const field = document.querySelector('main > section:not([hidden]) input');
  if (event.key === '/' && field && !event.target.matches('input, select')) {
    event.preventDefault();
    field.focus();
  }
});

const root = document.documentElement;
root.dataset.theme = localStorage.getItem('theme') ?? '';
document.getElementById('theme').onclick = () => {
  const isDark = root.dataset.theme ? root.dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  localStorage.setItem('theme', root.dataset.theme = isDark ? 'light' : 'dark');
};

addEventListener('hashchange', show);
show();
