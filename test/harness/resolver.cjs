/** Resolves Steward's own imports to their TypeScript source, and leaves those of its dependencies alone. */
module.exports = (request, options) => {
  if (/[/\\](node_modules|dist)([/\\]|$)/.test(options.basedir.slice(options.rootDir?.length))) {
    return options.defaultResolver(request, options);
  }
  const isOwnPackage = request.startsWith('#') || request.startsWith('steward-host/');
  return options.defaultResolver(request, {
    ...options,
    // A shipped plugin has a package.json of its own, from which Steward's name leads nowhere.
    basedir: isOwnPackage ? options.rootDir : options.basedir,
    conditions: isOwnPackage ? ['steward-source', ...options.conditions] : options.conditions,
    extensionAlias: { '.js': ['.ts', '.js'] },
  });
};
