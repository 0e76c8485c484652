import type { Table } from '../table';
import { decisions } from './decisions';
import { interventions } from './interventions';
import { jobs } from './jobs';
import { sessions } from './sessions';
import { trust } from './trust';

export const TABLES: Table[] = [interventions, decisions, sessions, trust, jobs];
