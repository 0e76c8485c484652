// Apart from the rest, which bench/editor.mjs uses with no test runner.
import { afterAll, beforeEach } from 'vitest';
import { closeEditors } from './launch';
import { forgetLastSights, saveFailure } from './screenshots';

beforeEach(({ task, onTestFailed }) => {
  forgetLastSights();
  onTestFailed(() => saveFailure(task.name));
});

afterAll(closeEditors);
