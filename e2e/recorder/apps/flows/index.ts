import { ANTD } from './antd';
import { DJANGO } from './django';
import { EDITORS } from './editors';
import { GRID } from './grid';
import { MASKS } from './masks';

export const FLOWS = [...DJANGO, ...ANTD, ...GRID, ...EDITORS, ...MASKS];
