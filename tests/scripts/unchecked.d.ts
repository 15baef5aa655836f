// Whatever is imported from a script in tsconfig.json's "exclude" has the type `any`.
// "noResolve" keeps tsc from reading that script, and the linter reports an import that is missing.
// biome-ignore lint/correctness/noUnresolvedImports: this is a pattern, not a file
declare module "*.js";
