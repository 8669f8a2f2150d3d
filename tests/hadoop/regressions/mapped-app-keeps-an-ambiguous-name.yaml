version: 1
description: until 2
yarn:
  hadoop: 3.4.3
  properties:
    yarn.scheduler.capacity.root.queues: default,bi
    yarn.scheduler.capacity.root.default.capacity: '50'
    yarn.scheduler.capacity.root.bi.capacity: '50'
    yarn.scheduler.capacity.root.bi.queues: default
    yarn.scheduler.capacity.root.bi.default.capacity: '100'
    yarn.scheduler.capacity.root.bi.default.maximum-allocation-mb: '1024'
    yarn.scheduler.capacity.queue-mappings: u:%user:root.bi.default
  nodes:
  - {name: n, resources: {memory-mb: 8192, vcores: 4}}
  apps:
  - {name: job, queue: default, master: {memory-mb: 2048, vcores: 1}}
