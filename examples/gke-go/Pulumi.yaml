name: storefront
runtime: go
