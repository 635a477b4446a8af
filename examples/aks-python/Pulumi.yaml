name: catalog
runtime: python
