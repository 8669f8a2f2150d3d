version: 1
name: Stuck in ACCEPTED
description: >-
  A class opens its notebooks together. Most of them wait beside an almost empty cluster, because masters may
  hold only a tenth of it.
yarn:
  properties:
    yarn.scheduler.capacity.root.queues: class,staff
    yarn.scheduler.capacity.root.class.capacity: "70"
    yarn.scheduler.capacity.root.staff.capacity: "30"
  nodes:
    - {name: worker, count: 8, racks: 2, price: 0.6, resources: {memory-mb: 32768, vcores: 8}}
  apps:
    - name: marking
      queue: root.staff
      user: staff
      master: {memory-mb: 2048, vcores: 1}
      requests: [{count: 24, resources: {memory-mb: 4096, vcores: 1}, duration: 900}]
  generator:
    - name: notebook
      queue: root.class
      apps_per_hour: 240
      start: 120
      end: 420
      users: 30
      master: {memory-mb: 4096, vcores: 1}
      resources: {memory-mb: 2048, vcores: 1}
      containers: 2
      containers_spread: 0
      duration: 900
      duration_spread: 0.2
