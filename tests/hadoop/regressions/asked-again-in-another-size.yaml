version: 1
yarn:
  hadoop: 3.4.3
  properties:
    yarn.scheduler.minimum-allocation-mb: '700'
    yarn.scheduler.capacity.root.queues: a
    yarn.scheduler.capacity.root.a.capacity: '100'
    yarn.scheduler.capacity.maximum-am-resource-percent: '1'
  nodes:
  - {name: large, count: 1, resources: {memory-mb: 16384, vcores: 8}}
  - {name: small, count: 4, resources: {memory-mb: 4096, vcores: 8}}
  apps:
  - {name: managed, queue: root.a, relaunch: true, master: {memory-mb: 6000, vcores: 1}, requests: []}
  - {name: plain, queue: root.a, relaunch: true, requests: [{count: 6, duration: 9, resources: {memory-mb: 4096, vcores: 1}}]}
events:
- {at: 5, kind: unreachable, target: large-1}
- {at: 8, kind: return, target: large-1}
- {at: 10, kind: unreachable, target: small-3}
description: until 40
