name: ocean
runtime: nodejs
