// Uses every view of the console in Chromium. Usage: console.js URL TOKEN FOLDER-FOR-SCREENSHOTS
import assert from 'node:assert/strict';
import {chromium} from 'playwright-core';

const [url, token, screenshots] = process.argv.slice(2);
const HTML = '<img src=x onerror=alert(1)>';
const browser = await chromium.launch({executablePath: process.env.TEST_CHROMIUM, args: ['--disable-quic']});
const page = await browser.newPage({viewport: {width: 1180, height: 820}});
const faults = [];
page.on('pageerror', error => faults.push(error.message));
page.on('dialog', () => faults.push('a script in a document ran'));
page.on('request', request => request.url().startsWith(url) || faults.push(`loaded ${request.url()}`));
page.on('console', message => /Content Security Policy/.test(message.text()) && faults.push(message.text()));

const shown = () => page.locator('main > section:not([hidden])');
const see = (text, within = shown()) => within.getByText(text).first().waitFor();
const shoot = name => page.screenshot({path: `${screenshots}/${name}.png`});

async function open(view) {
  await page.getByRole('link', {name: view}).press('Enter');
  await page.locator(`section[aria-label=${view}]`).waitFor();
}

async function followCitation(name, line) {
  await shown().getByRole('button', {name}).first().press('Enter');
  await see(line, page.locator('#source .cited'));
  await shoot(`source-${name.replace(/\W/g, '')}`);
  await page.keyboard.press('Escape');
}

try {
  await page.goto(url);
  await page.keyboard.press('/');
  await page.keyboard.type('how often do we retry a failed payment?\n');
  await page.getByLabel('wants its token').fill(token);
  await page.keyboard.press('Enter');
  await followCitation('docs/payments.md', 'at most three times');
  await shoot('search');
  await shown().getByLabel('Files in play').fill('src/payments/Charge.java');
  await page.getByRole('button', {name: 'Get context'}).click();
  await see(HTML);
  await shoot('context');

  await open('Rules');
  await see(HTML);
  await shown().getByLabel('Why does a rule apply').fill('src/payments/Charge.java');
  await page.keyboard.press('Enter');
  await see(/\d+ of \d+ rules apply/);
  await shoot('rules');

  await open('Work');
  for (const text of ['observed', 'claimed', 'In hand', 'The second attempt sends a new key']) {
    await see(text);
  }
  await shoot('work');

  await open('Briefs');
  await shown().getByLabel('Folder of notes').fill('nowhere');
  await page.keyboard.press('Enter');
  await see('There is no folder');
  await shown().getByLabel('Folder of notes').fill('notes/weekly');
  await shown().getByLabel('Audience').selectOption('team_update');
  await page.getByRole('button', {name: 'Write brief'}).click();
  await see(HTML);
  await see('Routed by');
  await followCitation('2026-03-09.md:5', 'We shipped retries');
  await shoot('briefs');

  await open('Usage');
  await shown().locator('.chart').waitFor();
  await see('docs/payments.md');
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({colorScheme: 'dark'});
  assert.notEqual(await background(), light);
  await shoot('usage-dark');
  await page.getByRole('button', {name: 'Light or dark'}).click();
  assert.equal(await background(), light);

  assert.equal(await page.locator('main img').count(), 0);
  assert.deepEqual(faults, []);
} catch (failure) {
  await shoot('failure');
  throw failure;
} finally {
  await browser.close();
}
