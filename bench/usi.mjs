// Fits the simulated user on half of the people and scores it against the rest. See docs/usi.md.
import { Command } from 'commander';
import { mean, quantile } from 'simple-statistics';
import { loadProduct } from './product.mjs';

const command = new Command('node bench/usi.mjs')
  .argument('<LOGS...>', 'logs, bundles, or tables of typing or acceptance, from real people')
  .option('--splits <n>', 'seeded splits into halves', Number, 100)
  .option('--seed <n>', 'the seed', Number, 1)
  .parse();

const product = await loadProduct(
  'gym/fit/held-out',
  'gym/usi/read-people',
  'gym/sim/persona',
  'gym/sim/personas',
  'contract/bad-input',
);
const warn = ({ file, cause }) => console.error(`${file}: ${cause}`);
const everyone = await product.readPeople({ paths: command.args }, warn).catch((error) => {
  if (!(error instanceof product.BadInput)) throw error;
  command.error(error.message, { exitCode: 2 });
});
const people = everyone.filter(({ simulated }) => !simulated);

const base = product.Persona.parse({ name: 'unfitted' });
const rivals = [base, product.AGREEABLE];
const splits = product
  .heldOut(people, base, { ...command.opts(), rivals })
  .filter(({ fitted }) => Object.keys(fitted).length > 0);
if (splits.length === 0) {
  command.error('This needs one sort of data from two real people or more.', { exitCode: 2 });
}

const rows = {
  'People (the ceiling)': splits.map((it) => it.ceiling),
  Fitted: splits.map((it) => it.fitted),
  'Defaults, not fitted': splits.map((it) => it.rivals.unfitted),
  'Always agreeable': splits.map((it) => it.rivals.agreeable),
};
const components = [...new Set(rows.Fitted.flatMap(Object.keys))];
const indexOf = (scores, names = Object.keys(scores)) => mean(names.map((it) => scores[it]));
const figure = (values) => (values.length > 0 ? mean(values).toFixed(1) : 'missing');
const printRow = (cells) => console.log(`| ${cells.join(' | ')} |`);

/** A user who never refuses has no "after a bad suggestion", so only shared components count. */
function leadsOver(scores) {
  return scores.map((own, at) => indexOf(rows.Fitted[at], Object.keys(own)) - indexOf(own));
}

console.log(`${people.length} people, ${splits.length} splits\n`);
const heading = ['', 'Index', '5% to 95%', ...components, 'Lead of fitted', 'Splits that it leads'];
printRow(heading);
printRow(heading.map(() => '---'));
for (const [name, scores] of Object.entries(rows)) {
  const indexes = scores.map((it) => indexOf(it));
  const leads = leadsOver(scores);
  printRow([
    name,
    figure(indexes),
    [0.05, 0.95].map((it) => quantile(indexes, it).toFixed(1)).join(' to '),
    ...components.map((it) => figure(scores.flatMap((own) => own[it] ?? []))),
    ...(name === 'Fitted' ? ['', ''] : [figure(leads), leads.filter((it) => it > 0).length]),
  ]);
}
if (mean(leadsOver(rows['Always agreeable'])) <= 0) process.exitCode = 1;
