// A script for each of MiniWoB++'s kinds of interaction. It has no selector, and knows only what the tools answer.
import { type Agent, type Line, middleOf, stateOf } from './agent';

export interface Script {
  kind: string;
  task: string;
  /** Where the task grades by nearness, and does not give 1 even for the exact position. */
  leastReward?: number;
  play(agent: Agent): Promise<void>;
}

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const WAYS: Record<string, [number, number]> = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };
const SHAPES: Record<string, string> = { circles: 'circle', rectangles: 'rect', triangles: 'polygon' };

function at<T>(items: T[], index: number): T {
  const item = items.at(index);
  if (item === undefined) throw new Error(`There is no item ${index}.`);
  return item;
}

async function scrollTo(agent: Agent, isMeant: (line: Line) => boolean): Promise<Line> {
  for (let turn = 0; turn < 20 && !agent.lines.some(isMeant); turn++) {
    await agent.use('scroll', { ref: agent.one(/scrolls/).ref, direction: 'down' });
  }
  return agent.one(isMeant);
}

/** A sortable list moves an item only once it is past the middle of the other. */
function dragOnto(agent: Agent, item: Line, place: Line): Promise<void> {
  const { x, y } = middleOf(place);
  const to = { x: x + 6 * Math.sign(place.x - item.x), y: y + 6 * Math.sign(place.y - item.y) };
  return agent.use('drag', { ref: item.ref, to });
}

export const SCRIPTS: Script[] = [
  {
    kind: 'Click a link that has no role',
    task: 'click-link',
    play: agent => agent.click(agent.named(agent.read(/link "(.*)"/)[0])),
  },
  {
    kind: 'Tick boxes',
    task: 'click-checkboxes',
    async play(agent) {
      const names = agent.read(/Select (.*) and click/)[0].split(', ');
      const fields = agent.all(/^checkbox/).map(({ ref, name }) => ({ ref, value: names.includes(name) }));
      await agent.use('fill_form', { fields });
      await agent.submit();
    },
  },
  {
    kind: 'Fill a form',
    task: 'login-user',
    async play(agent) {
      const values = agent.read(/username "(.*)" and the password "(.*)" into/);
      await agent.use('fill_form', { fields: agent.all(/^textbox/).map(({ ref }, i) => ({ ref, value: values[i] })) });
      await agent.click(agent.named('Login'));
    },
  },
  {
    kind: 'Choose several options',
    task: 'click-scroll-list',
    async play(agent) {
      await agent.use('select', { role: 'listbox', option: agent.read(/Select (.*) from/)[0].split(', ') });
      await agent.submit();
    },
  },
  {
    kind: 'Autocomplete, with a delay',
    task: 'use-autocomplete',
    async play(agent) {
      const [start, end] = agent.read(/starts with "(.*?)"(?: and ends with "(.*?)")?/);
      await agent.use('type', { role: 'textbox', text: start });
      await agent.click(
        agent.one(({ role, name }) => role === 'clickable' && name.startsWith(start) && name.endsWith(end)),
      );
      await agent.submit();
    },
  },
  {
    kind: 'Date picker',
    task: 'choose-date',
    async play(agent) {
      const [month, day] = agent.read(/(\d\d)\/(\d\d)\//);
      await agent.click(agent.one(/^textbox/));
      const isShown = () => agent.all(new RegExp(`${at(MONTHS, Number(month) - 1)}\\s\\d{4}`)).length > 0;
      for (let turn = 0; turn < 12 && !isShown(); turn++) await agent.click(agent.named('Prev'));
      await agent.click(agent.named(String(Number(day)), /link/));
      await agent.submit();
    },
  },
  {
    kind: 'Date field',
    task: 'enter-date',
    async play(agent) {
      const [month, day, year] = agent.read(/(\d\d)\/(\d\d)\/(\d{4})/);
      await agent.use('type', { ref: agent.one(/type date/).ref, text: `${year}-${month}-${day}` });
      await agent.submit();
    },
  },
  {
    kind: 'Hover through a menu',
    task: 'click-menu',
    async play(agent) {
      const path = agent.read(/Select (.*)/)[0].split('>');
      const item = (name: string) => agent.one(line => line.role === 'menuitem' && line.name === name);
      for (const name of path.slice(0, -1)) await agent.use('hover', { ref: item(name).ref });
      await agent.click(item(at(path, -1)));
    },
  },
  {
    kind: 'Tabs',
    task: 'click-tab-2',
    async play(agent) {
      const [name] = agent.read(/link "(.*)"/);
      const isMeant = (line: Line) => line.role === 'clickable' && line.name === name;
      for (const tab of agent.all(/^link "Tab/)) if (!agent.lines.some(isMeant)) await agent.click(tab);
      await agent.click(agent.one(isMeant));
    },
  },
  { kind: 'Dialog', task: 'click-dialog', play: agent => agent.click(agent.one(/^button "Close/)) },
  {
    kind: 'Tree',
    task: 'navigate-tree',
    async play(agent) {
      const [name] = agent.read(/named "(.*)"/);
      const isMeant = (line: Line) => line.role === 'clickable' && line.name === name;
      for (let turn = 0; turn < 20 && !agent.lines.some(isMeant); turn++) await agent.click(agent.one(/expandable/));
      await agent.click(agent.one(isMeant));
    },
  },
  {
    kind: 'An icon in a row',
    task: 'email-inbox-important',
    async play(agent) {
      const [sender] = agent.read(/email by (\w+)/);
      await agent.click(agent.one(/"star"/, await scrollTo(agent, ({ name }) => name.startsWith(`${sender} `))));
    },
  },
  {
    kind: 'Separate targets in a line',
    task: 'email-inbox-reply',
    async play(agent) {
      const [sender, text] = agent.read(/email by (\w+) and reply to them with the text "(.*)"/);
      await agent.click(await scrollTo(agent, ({ name }) => name.startsWith(`${sender} `)));
      await agent.click(agent.named('Reply'));
      await agent.use('type', { ref: agent.one(/^textbox/).ref, text });
      await agent.click(agent.one(/send/));
    },
  },
  {
    kind: 'Read a long value',
    task: 'scroll-text',
    async play(agent) {
      const [area, field] = agent.all(/^textbox/);
      const words = stateOf(at(await agent.look({ ref: area?.ref }), 0), 'value').split(' ');
      await agent.use('type', { ref: field?.ref, text: at(words, -1).replace('.', '') });
      await agent.submit();
    },
  },
  {
    kind: 'Scroll',
    task: 'scroll-text-2',
    async play(agent) {
      const direction = agent.read(/to the (top|bottom)/)[0] === 'top' ? 'up' : 'down';
      const canGoOn = () => agent.all(new RegExp(`scrolls (up and )?${direction}`)).length > 0;
      for (let turn = 0; turn < 40 && canGoOn(); turn++) await agent.use('scroll', { role: 'textbox', direction });
      await agent.submit();
    },
  },
  {
    kind: 'Copy and paste',
    task: 'copy-paste',
    async play(agent) {
      // The two fields come in either order.
      const source = agent.one(line => line.role === 'textbox' && !!stateOf(line, 'value'));
      const field = agent.one(line => line.role === 'textbox' && line !== source);
      await agent.use('select_text', { ref: source.ref });
      await agent.use('press', { key: 'ControlOrMeta+c' });
      await agent.use('press', { ref: field.ref, key: 'ControlOrMeta+v' });
      await agent.submit();
    },
  },
  {
    kind: 'Select text',
    task: 'highlight-text',
    async play(agent) {
      await agent.use('select_text', { text: agent.one(/^text/, agent.one(/^text "Highlight/)).name });
      await agent.submit();
    },
  },
  {
    kind: 'Select words in an editor',
    task: 'text-editor',
    async play(agent) {
      const [words, what, style] = agent.read(/give (?:everything|the text (.*)) the (style|color) (\w+)/);
      await agent.use('select_text', { ref: agent.one(/^textbox/).ref, words });
      if (what === 'color') await agent.click(agent.one(/picker-label/));
      const colors: Record<string, string> = {
        red: '230, 0, 0',
        orange: '255, 153, 0',
        yellow: '255, 255, 0',
        green: '0, 138, 0',
        blue: '0, 102, 204',
        purple: '153, 51, 255',
      };
      await agent.click(agent.one(new RegExp(colors[style] ?? `ql-${style.slice(0, 4)}`)));
      await agent.submit();
    },
  },
  {
    kind: 'A field that listens to keys',
    task: 'terminal',
    async play(agent) {
      const [extension] = agent.read(/extension \.([\w.]+)|no file extension/);
      await agent.use('type', { role: 'textbox', text: 'ls', submit: true });
      const listed = /\$ ls (.*?) user\$/.exec(agent.lines.map(line => line.name).join(' '))?.[1] ?? '';
      const file = listed.split(' ').find(name => (extension ? name.endsWith(`.${extension}`) : !name.includes('.')));
      await agent.use('type', { role: 'textbox', text: `rm ${file}`, submit: true });
    },
  },
  {
    kind: 'Slider',
    task: 'use-slider',
    async play(agent) {
      const wanted = Number(agent.read(/Select (-?\d+)/)[0]);
      const gap = () => wanted - Number(agent.one(/^text/, agent.one(/draggable/)).name);
      const { ref } = agent.one(/draggable/);
      const { x, y } = middleOf(agent.one(/draggable/));
      await agent.use('drag', { ref, to: { x: Math.max(1, x + gap()), y } });
      for (let turn = 0; turn < 200 && gap(); turn++) {
        await agent.use('press', { ref, key: gap() > 0 ? 'ArrowRight' : 'ArrowLeft' });
      }
      await agent.submit();
    },
  },
  {
    kind: 'Spinner',
    task: 'use-spinner',
    async play(agent) {
      const wanted = Number(agent.read(/Select (-?\d+)/)[0]);
      const arrow = agent.one(wanted > 0 ? /triangle-1-n/ : /triangle-1-s/);
      for (let turn = 0; turn < Math.abs(wanted); turn++) await agent.click(arrow);
      await agent.submit();
    },
  },
  {
    kind: 'Tell shapes by colour',
    task: 'count-shape',
    async play(agent) {
      const words = agent.read(/How many (.*) are there/)[0].split(' ');
      const fits = (shape: Line, word: string) => {
        const isLarge = shape.height > 15;
        const traits = [stateOf(shape, 'color'), isLarge ? 'large' : 'small', 'items', `${shape.name}s`];
        if (shape.name) traits.push(/\d/.test(shape.name) ? 'digits' : 'letters');
        else traits.push('shapes', ...Object.keys(SHAPES).filter(kind => shape.text.includes(` ${SHAPES[kind]} `)));
        return traits.includes(word);
      };
      const count = agent.all(/^shape/).filter(shape => words.every(word => fits(shape, word))).length;
      await agent.click(agent.named(String(count), /button/));
    },
  },
  {
    kind: 'Click a shape by its place',
    task: 'grid-coordinate',
    async play(agent) {
      const [x, y] = agent.read(/\((-?\d),(-?\d)\)/);
      const dots = agent.all(/clickable circle/).sort((a, b) => a.x - b.x || b.y - a.y);
      await agent.click(at(dots, (Number(x) + 2) * 5 + Number(y) + 2));
    },
  },
  {
    kind: 'Click at a position',
    task: 'circle-center',
    leastReward: 0.9,
    async play(agent) {
      await agent.use('click', middleOf(agent.one(/ circle /)));
      await agent.submit();
    },
  },
  {
    kind: 'Drag onto an element',
    task: 'drag-box',
    async play(agent) {
      await agent.use('drag', { ref: agent.named('s').ref, to: { ref: agent.named('L').ref } });
      await agent.submit();
    },
  },
  {
    kind: 'Drag shapes',
    task: 'drag-shapes',
    async play(agent) {
      const [wanted] = agent.read(/Drag all (\w+)/);
      const isMeant = (shape: Line) => stateOf(shape, 'color') === wanted || shape.text.includes(` ${SHAPES[wanted]} `);
      const to = middleOf(agent.one(/rect color "none"/));
      for (const { ref } of agent.all(/^shape.* clickable/).filter(isMeant)) await agent.use('drag', { ref, to });
      await agent.submit();
    },
  },
  {
    kind: 'Drag in a direction',
    task: 'drag-circle',
    async play(agent) {
      const [across = 0, down = 0] = WAYS[agent.read(/circle (\w+) then/)[0]] ?? [];
      const from = middleOf(agent.one(/ circle /, agent.one(/^svg/)));
      await agent.use('drag', { from, to: { x: from.x + 20 * across, y: from.y + 20 * down } });
      await agent.submit();
    },
  },
  {
    kind: 'Sort by dragging',
    task: 'drag-sort-numbers',
    async play(agent) {
      const sorted = agent.all(/draggable/).sort((a, b) => Number(a.name) - Number(b.name));
      for (const [index, { ref }] of sorted.entries()) {
        const [item, place] = [agent.one(line => line.ref === ref), at(agent.all(/draggable/), index)];
        if (item !== place) await dragOnto(agent, item, place);
      }
      await agent.submit();
    },
  },
  {
    kind: 'Resize by a handle',
    task: 'resize-textarea',
    async play(agent) {
      const [side, change] = agent.read(/(width|height) is (larger|smaller)/);
      const from = middleOf(at(agent.all(/draggable/), -1));
      const by = change === 'larger' ? 15 : -15;
      await agent.use('drag', {
        from,
        to: side === 'width' ? { ...from, x: from.x + by } : { ...from, y: from.y + by },
      });
      await agent.submit();
    },
  },
  {
    kind: 'Draw a line',
    task: 'draw-line',
    async play(agent) {
      const [across, down] = agent.read(/a (\w+) line/)[0] === 'vertical' ? [0, 26] : [26, 0];
      const { x, y } = middleOf(agent.one(/^shape/));
      await agent.use('drag', { from: { x: x - across, y: y - down }, to: { x: x + across, y: y + down } });
      await agent.submit();
    },
  },
  {
    kind: 'Draw a curve',
    task: 'draw-circle',
    async play(agent) {
      const { x, y } = middleOf(agent.one(/^shape/));
      const [from, ...via] = Array.from({ length: 24 }, (_, step) => {
        const angle = (step * Math.PI) / 12;
        return { x: x + 20 * Math.cos(angle), y: y + 20 * Math.sin(angle) };
      });
      await agent.use('drag', { from, via, to: from });
      await agent.submit();
    },
  },
];
