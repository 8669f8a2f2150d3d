version: 1
yarn:
  hadoop: 3.5.0
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.resource-calculator: org.apache.hadoop.yarn.util.resource.DominantResourceCalculator, yarn.resource-types: yarn.io/gpu,
    yarn.scheduler.capacity.root.queues: 'default,high', yarn.scheduler.capacity.root.high.queues: 'c,etl', yarn.scheduler.capacity.root.high.c.queues: 'default,adhoc', yarn.scheduler.capacity.root.high.c.default.queues: b,
    yarn.scheduler.capacity.root.high.capacity: 1w, yarn.scheduler.capacity.root.high.c.capacity: 0.5w, yarn.scheduler.capacity.root.high.c.adhoc.capacity: 1w, yarn.scheduler.capacity.root.high.c.adhoc.max-parallel-apps: '1',
    yarn.resourcemanager.nodemanagers.heartbeat-interval-ms: '3000', yarn.scheduler.capacity.root.high.c.maximum-application-lifetime: '20', yarn.scheduler.capacity.root.default.auto-create-child-queue.enabled: 'true',
    yarn.scheduler.capacity.queue-mappings: 'u:bob:root.high.c.adhoc,u:%user:%primary_group.%user,u:ann:root.high.etl,u:%user:root.high.c.default.b,u:%user:root.default.%user'}
  partitions: []
  nodes:
  - name: m
    racks: 1
    partition: ''
    resources: {memory-mb: 16384, vcores: 6, yarn.io/gpu: 4}
    count: 1
    attributes: {nm.yarn.io/os: '2'}
  groups:
    ann: [dev]
    bob: [etl]
    cy: [dev, staff, ml]
    dee: [ml, staff, dev]
  apps:
  - name: app1
    queue: adhoc
    requests: []
  - name: app8
    queue: default
    user: bob
    submit: 13
    requests: []
    master: {memory-mb: 2048, vcores: 1}
  - name: app19
    queue: default
    user: bob
    submit: 16
    requests: []
    lifetime: 1
events: []
description: until 40
