// Seeded pages in the manner of an application: forms, repeated rows, shadow DOM, frames and modal dialogs.
import { Random } from '../differential/random';
import type { Scene } from '../front-ends';
import type { SitePage } from '../support/site';

const list = (items: string) => items.split('|');

const ACTIONS = list(
  'Save|Save changes|Save as draft|Cancel|Sign in|Log out|Add to cart|Remove item|Continue|Go back|Download report|' +
    'Apply coupon|Reset filters|Send message|Upload photo|Create account|Place order|Cart (3)|Don’t ask again|' +
    'Terms & conditions|Say "hello"|Überweisen|設定を保存|Export as CSV|Print invoice|Mark all as read|Refresh|Next step',
);
const FIELDS = list(
  'Email|Email address|First name|Last name|Phone number|Street|City|Postcode|Company|Card number|Expiry date|' +
    'Coupon code|Username|Delivery notes|Website|Job title|Quantity|Search products|Date of birth|VAT number',
);
const CHOICES = list(
  'Remember me|Subscribe to news|Gift wrap|Express delivery|I accept the terms|Dark mode|Auto-renew',
);
const PLACES = list('Billing|Shipping|Profile|Security|Newsletter|Payment|Feedback|Preferences|Support|Team|Archive');
const THINGS = list(
  'Ada Lovelace|Alan Turing|Grace Hopper|Order 1|Order 12|Order 120|Blue kettle|Blue kettle XL|Desk lamp|' +
    "O'Brien & Sons|Wool blanket|Invoice 2041|Zoë Müller|Walnut shelf|Coffee grinder",
);
const ICON = '<svg width="16" height="16" aria-hidden="true"><circle cx="8" cy="8" r="7"/></svg>';

const escapeHtml = (text: string) => text.replaceAll('&', '&amp;').replaceAll('"', '&quot;');
const slug = (text: string) =>
  text
    .toLowerCase()
    .match(/[a-z]+/g)
    ?.join('-') ?? 'item';

class PageMaker {
  private readonly ids = new Set<string>();

  constructor(private readonly random: Random) {}

  private distinct(choices: string[], least: number, most: number): string[] {
    return [...new Set(this.random.several(least, most, () => this.random.pick(choices)))];
  }

  /** As a framework would make it, or as a person would. */
  private id(text: string): string {
    const serial = this.ids.size;
    const chosen = this.random.chance(50) && !this.ids.has(slug(text));
    const id = chosen ? slug(text) : this.random.pick([`:r${serial}:`, `mui-${serial}`, `ember${serial + 300}`]);
    this.ids.add(id);
    return id;
  }

  private extras(text: string): string {
    const { random } = this;
    const hash = `${random.below(9)}x${random.below(99)}k${random.below(9)}`;
    const classes = random.pick([`css-${hash}`, `Control_root__${hash}`, `${slug(text)}-control mt-2`, 'control']);
    return ` class="${classes}"${random.chance(25) ? ` data-testid="${slug(text)}"` : ''}`;
  }

  action(text = this.random.pick(ACTIONS)): string {
    const label = escapeHtml(text);
    const attributes = this.extras(text) + (this.random.chance(30) ? ` id="${this.id(text)}"` : '');
    return this.random.pick([
      `<button type="button"${attributes}>${label}</button>`,
      `<button type="button"${attributes}>${ICON} <span>${label}</span></button>`,
      `<button type="button" aria-label="${label}"${attributes}>${ICON}</button>`,
      `<button type="button" title="${label}"${attributes}>${ICON}</button>`,
      `<input type="button" value="${label}"${attributes}>`,
      `<a href="#${slug(text)}"${attributes}>${label}</a>`,
      `<span role="button" tabindex="0"${attributes}>${label}</span>`,
    ]);
  }

  private field(text: string): string {
    const id = this.id(text);
    const attributes = ` id="${id}"${this.extras(text)}`;
    return this.random.pick([
      `<label for="${id}">${text}</label> <input${attributes}>`,
      `<label>${text} <input${attributes} value="typed"></label>`,
      `<input placeholder="${text}"${attributes}>`,
      `<input aria-label="${text}" placeholder="Type here"${attributes}>`,
      `<label for="${id}">${text}</label> <textarea${attributes}></textarea>`,
      `<label for="${id}">${text}</label> <select${attributes}><option>One<option>Two</select>`,
      `<span>${text}</span> <input name="${slug(text)}"${attributes}>`,
    ]);
  }

  form(title: string): string {
    const { random } = this;
    const choice = (text: string) =>
      `<label><input type="${random.word('checkbox radio')}"${random.pick(['', ' checked', ' disabled'])}> ${text}</label>`;
    const parts = [
      ...this.distinct(FIELDS, 1, 3).map(text => this.field(text)),
      ...(random.chance(30) ? ['<label>Password <input type="password" value="hunter2-secret"></label>'] : []),
      ...this.distinct(CHOICES, 0, 2).map(choice),
      ...this.distinct(ACTIONS, 1, 2).map(text => this.action(text)),
    ];
    const body = parts.map(part => `<p>${part}</p>`).join('');
    return random.pick([
      `<form aria-label="${title}">${body}</form>`,
      `<fieldset><legend>${title}</legend>${body}</fieldset>`,
      `<section><h2>${title}</h2>${body}</section>`,
    ]);
  }

  rows(): string {
    const { random } = this;
    const names = this.distinct(THINGS, 3, 5).map(escapeHtml);
    const controls = this.distinct(list('Edit|Delete|View details|Duplicate'), 1, 2).map(
      text => `<button>${text}</button>`,
    );
    if (random.chance(50)) controls.push(random.pick(['<input type="checkbox">', '<input type="number" value="1">']));
    const each = (render: (name: string, price: string) => string) =>
      names.map(name => render(name, `$${random.below(90)}.50`)).join('');
    const inline = controls.join(' ');
    return random.oneOf(
      () => `<table>${each((name, price) => `<tr><td>${price}<td>${name}<td>${controls.join('<td>')}`)}</table>`,
      () => `<ul>${each((name, price) => `<li><span>${name}</span> <b>${price}</b> ${inline}`)}</ul>`,
      () => each(name => `<article><h3>${name}</h3><p>In stock</p>${inline}</article>`),
      () => each((name, price) => `<div class="product-card"><h3>${name}</h3><p>${price}</p>${inline}</div>`),
    );
  }

  private widget(title: string): string {
    const shadow = (html: string) => `<template shadowrootmode="open">${html}</template>`;
    const nested = `<x-button>${shadow('<button><slot></slot></button>')}${escapeHtml(this.random.pick(ACTIONS))}</x-button>`;
    return `<x-panel>${shadow(`${this.form(title)}${nested}<slot></slot>`)}${this.action()}</x-panel>`;
  }

  page(frames: string[], modal: boolean): string {
    const [first = '', second = '', third = ''] = this.distinct(PLACES, 12, 12);
    const links = this.distinct(PLACES, 2, 4)
      .map(text => `<a href="#${slug(text)}">${text}</a>`)
      .join(' ');
    const dialog = `<dialog aria-label="${third}">${this.form(third)}${this.rows()}</dialog>`;
    return (
      `<nav aria-label="Main">${links}</nav><nav hidden>${links}</nav>` +
      `<main>${this.form(first)}${this.rows()}${this.widget(second)}${this.random.chance(40) ? this.rows() : ''}` +
      `<details><summary>More options</summary>${this.action()}</details>${frames.join('')}</main>` +
      `<footer>${links}</footer>${dialog}${modal ? '<script>document.querySelector("dialog").showModal()</script>' : ''}`
    );
  }
}

/** Every third page has its modal dialog open. */
export function generatedScene(seed: number): { scene: Scene; pages: Record<string, SitePage> } {
  const random = new Random(seed);
  const path = `/generated/${seed}`;
  const frame = (name: string, origin: string, height: number) => {
    const identity = random.pick([`title="${name} panel"`, `name="${name}"`, `id="${name}-frame"`, '']);
    return `<iframe ${identity} src="${origin}${path}/${name}" width="560" height="${height}"></iframe>`;
  };
  const form = () => new PageMaker(random).form(random.pick(PLACES));
  const frames = [frame('near', '{{origin}}', 360), frame('far', '{{other}}', 720)];
  return {
    scene: { name: `generated page ${seed}`, path, setUp: '' },
    pages: {
      [path]: { body: new PageMaker(random).page(frames, seed % 3 === 0) },
      [`${path}/near`]: { body: form() },
      [`${path}/far`]: { body: form() + frame('inner', '{{origin}}', 340) },
      [`${path}/inner`]: { body: form() },
    },
  };
}
