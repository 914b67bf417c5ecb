const rule = (name, from, to) => ({ name, severity: 'error', from, to })

module.exports = {
  forbidden: [
    rule('engine-knows-no-extension', { path: '^src/' }, { path: '^(background|contents|popup)/' }),
    rule('node-only-in-cli', { pathNot: '^src/cli/' }, { dependencyTypes: ['core'] }),
    rule('nothing-imports-cli', { pathNot: '^src/cli/' }, { path: '^src/cli/' }),
    rule('core-stands-alone', { path: '^src/core/' }, { path: '^src/(?!core/)' }),
    rule('protocols-only-read', { path: '^src/protocols/' }, { path: '^src/(?!core/|knowledge/|request/|protocols/)' }),
    rule(
      'explaining-precedes-judging',
      { path: '^src/(simulate|effects|explain)/' },
      { path: '^src/(arbiter|receipt)/' },
    ),
    // The cruiser compiles every file as JSX, and so sees an import of its runtime where there is none.
    rule(
      'page-scripts-stay-small',
      { path: '^contents/' },
      { path: '(^|/)node_modules/|^popup/', pathNot: 'jsx-runtime' },
    ),
    rule('product-imports-no-tests', {}, { path: '^(e2e|test|bench)/' }),
    rule('no-cycles', {}, { circular: true }),
    rule('everything-resolves', {}, { couldNotResolve: true }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'default'] },
  },
}
