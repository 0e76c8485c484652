name: greeting
about: A token and a debug print are staged together. On the next day a name is misspelt.
sleep: 23:00-07:00
contest: { urgent: token, deferrable: print }
project:
  test: node test.js
  files:
    package.json: '{ "type": "module" }'
    greet.js: |
      export function greet(name) {
        return `Hello, ${name}`;
      }
    test.js: |
      import assert from 'node:assert';
      import { greet } from './greet.js';

      assert.equal(greet('you'), 'Hello, you');
days:
  - steps:
      - task: print
        about: A debug print is left in.
        kind: leftovers
        file: greet.js
        do: [{ edit: greet.js, replace: '  return', with: "  console.log('here');\n  return" }]
        line: here
        result: { lacks: console.log }
        open_for: until-finished
        fix: [{ edit: greet.js, replace: "  console.log('here');\n", with: '' }]
      - task: token
        about: A tool writes a token, and it is staged.
        kind: leftovers
        file: login.txt
        do:
          - { edit: login.txt, outside: true, text: 'token: <secret>' }
          - stage: all
        line: token
        open_for: 3m
        fix: [{ edit: login.txt, text: '' }]
      - finish: print
      - commit: Log in
  - steps:
      - task: slip
        about: A function is called by a misspelt name.
        kind: error-fix
        file: greet.js
        do: [{ edit: greet.js, append: "export const welcome = () => graet('all');\n" }]
        line: graet
        result: { has: greet('all') }
        fix: [{ edit: greet.js, replace: graet, with: greet }]
      - { run: node test.js, unless: { taken: slip } }
