version: 1
yarn:
  hadoop: 3.4.3
  properties:
    yarn.scheduler.capacity.root.queues: a
    yarn.scheduler.capacity.root.a.capacity: '100'
    yarn.scheduler.capacity.root.a.user-limit-factor: '-1'
  nodes:
  - {name: small, count: 2, resources: {memory-mb: 5000, vcores: 8}}
  - {name: large, count: 1, resources: {memory-mb: 8192, vcores: 8}}
  apps:
  - {name: filler, queue: root.a, requests: [{count: 1, duration: 8, resources: {memory-mb: 1024, vcores: 1}}]}
  - {name: wide, queue: root.a, submit: 1, relaunch: true, requests: [{count: 3, resources: {memory-mb: 4500, vcores: 1}}]}
  - {name: late, queue: root.a, submit: 7, requests: [{count: 1, resources: {memory-mb: 1024, vcores: 1}}]}
events:
- {at: 0, kind: unreachable, target: large-1}
- {at: 4, kind: return, target: large-1}
- {at: 6, kind: unreachable, target: small-2}
description: until 12
