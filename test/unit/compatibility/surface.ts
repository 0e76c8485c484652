import { Command } from 'commander';
import { contributes } from '../../../package.json';
import { TABLES } from '../../../src/analysis/tables';
import { studyJsonSchema } from '../../../src/study/file/schema';

/** Every name that a user's keybindings, settings, scripts or study files may hold, one a line. */
export async function publicSurface() {
  const names = [
    ...contributes.commands.map((it) => `palette ${it.command} "${it.category}: ${it.title}"`),
    ...Object.entries(contributes.configuration.properties).flatMap(([name, schema]) =>
      keysOf(schema, `setting ${name}`),
    ),
    ...flagsOf(await commandLine(), 'command lull'),
    ...TABLES.flatMap(({ name, columns }) =>
      columns.map((it) => `column ${name}.${it.name} (${it.type})`),
    ),
    ...keysOf(studyJsonSchema(), 'key study'),
  ];
  return [...new Set(names)].sort();
}

/** The entry point parses as it loads, so the program is caught there. */
async function commandLine() {
  const { parseAsync } = Command.prototype;
  const programs = [];
  Command.prototype.parseAsync = async function () {
    programs.push(this);
    return this;
  };
  await import('../../../src/cli/main').finally(() => (Command.prototype.parseAsync = parseAsync));
  return programs[0];
}

function flagsOf(command, path) {
  const options = command.options.filter((it) => !it.hidden);
  return [
    path,
    ...command.registeredArguments.map((_, at) => `${path}, argument ${at + 1}`),
    ...options.flatMap(({ long, short, argChoices = [] }) => [
      ...[long, short].filter(Boolean).map((flag) => `${path} ${flag}`),
      ...argChoices.map((choice) => `${path} ${long} ${choice}`),
    ]),
    ...command.commands.flatMap((it) => flagsOf(it, `${path} ${it.name()}`)),
  ];
}

/** The keys and the fixed values of a JSON schema. */
function keysOf(schema, path) {
  const values = schema.enum ?? ('const' in schema ? [schema.const] : []);
  const alternatives = [schema.anyOf, schema.oneOf, schema.allOf].flatMap((it) => it ?? []);
  return [
    path,
    ...values.map((it) => `${path} = ${it}`),
    ...alternatives.flatMap((it) => keysOf(it, path)),
    ...(schema.items ? keysOf(schema.items, path) : []),
    ...Object.entries(schema.properties ?? {}).flatMap(([key, it]) => keysOf(it, `${path}.${key}`)),
  ];
}
