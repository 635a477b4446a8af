- id: poolsense
  name: poolsense
  description: Checks cloud node pools in pool files, Pulumi programs and Crossplane manifests.
  # The project's own install, so that the hook and CI run the same version.
  entry: npx --no-install poolsense check
  language: system
  files: \.(ya?ml|json|gotmpl|tmpl|tpl|[cm]?[jt]s|py|go)$
  require_serial: true
