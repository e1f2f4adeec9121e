import js from '@eslint/js';
import globals from 'globals';

const readonly = (...names) => Object.fromEntries(names.map((name) => [name, 'readonly']));

export default [
  { ignores: ['build/'] },
  js.configs.recommended,
  {
    files: ['web/**'],
    languageOptions: { globals: { ...globals.browser, ...readonly('STATUS_MESSAGES', 'CORE_BUILD', 'SITE') } },
  },
  {
    files: ['web/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        { selector: 'Identifier[name=/^aria[A-Z]/]', message: 'Firefox 115 has no ARIA properties: use setAttribute.' },
      ],
    },
  },
  { files: ['web/tools/**'], languageOptions: { globals: globals.node } },
  // Tests hand functions to the browser, so they see both sets of names.
  { files: ['tests/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['web/native/*.js'],
    languageOptions: {
      globals: readonly('addToLibrary', 'Module', 'HEAPU8', 'HEAPU32', '_malloc', 'UTF8ToString', 'stringToNewUTF8'),
    },
  },
];
