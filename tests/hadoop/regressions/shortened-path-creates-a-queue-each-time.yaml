version: 1
yarn:
  hadoop: 3.4.3
  properties:
    yarn.scheduler.capacity.root.queues: a
    yarn.scheduler.capacity.root.a.capacity: '100'
    yarn.scheduler.capacity.root.a.auto-queue-creation-v2.enabled: 'true'
  nodes:
  - {name: n, count: 2, resources: {memory-mb: 8192, vcores: 8}}
  apps:
  - {name: first, queue: a.ana, requests: [{count: 12, resources: {memory-mb: 1024, vcores: 1}}]}
  - {name: second, queue: a.ana, requests: [{count: 12, resources: {memory-mb: 1024, vcores: 1}}]}
  - {name: managed, queue: a.ana, master: {memory-mb: 1024, vcores: 1}, requests: []}
  - {name: in-full, queue: root.a.ana, requests: [{count: 12, resources: {memory-mb: 1024, vcores: 1}}]}
description: until 10
