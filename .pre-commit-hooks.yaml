- id: poolsense
  name: poolsense
  description: Checks cloud node pools in pool files, Pulumi programs and Crossplane manifests.
  # The project's own install, so that the hook and CI run the same version.
  entry: npx --no-install poolsense check
  language: system
  files: \.(ts|mts|cts|js|mjs|cjs|py|go|yaml|yml|json|gotmpl|tmpl|tpl)$
  require_serial: true
