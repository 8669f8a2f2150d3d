version: 1
name: Retune or buy?
description: Analysts wait all afternoon and ask for more nodes, while caps keep them out of the night’s idle half.
seed: 3
yarn:
  properties:
    yarn.scheduler.capacity.root.queues: batch,analysts,dashboards
    yarn.scheduler.capacity.root.batch.capacity: "55"
    yarn.scheduler.capacity.root.batch.maximum-capacity: "55"
    yarn.scheduler.capacity.root.analysts.capacity: "30"
    yarn.scheduler.capacity.root.analysts.maximum-capacity: "30"
    yarn.scheduler.capacity.root.analysts.ordering-policy: fair
    yarn.scheduler.capacity.root.dashboards.capacity: "15"
    yarn.scheduler.capacity.root.dashboards.maximum-capacity: "15"
    yarn.scheduler.capacity.maximum-am-resource-percent: "0.3"
  nodes:
    - {name: worker, count: 24, racks: 3, price: 1.15, resources: {memory-mb: 65536, vcores: 16}}
  generator:
    - name: batch
      queue: root.batch
      apps_per_hour: 3.5
      end: 86400
      daily_swing: 1
      peak_hour: 2
      users: 3
      master: {memory-mb: 2048, vcores: 1}
      resources: {memory-mb: 8192, vcores: 2}
      containers: 16
      containers_spread: 0.3
      duration: 2100
      duration_spread: 0.3
    - name: analysts
      queue: root.analysts
      apps_per_hour: 10
      end: 86400
      daily_swing: 1
      peak_hour: 14
      users: 12
      master: {memory-mb: 2048, vcores: 1}
      resources: {memory-mb: 8192, vcores: 2}
      containers: 8
      duration: 1200
    - name: dashboards
      queue: root.dashboards
      apps_per_hour: 8
      end: 86400
      daily_swing: 0.5
      peak_hour: 10
      users: 4
      master: {memory-mb: 1024, vcores: 1}
      resources: {memory-mb: 8192, vcores: 2}
      containers: 4
      duration: 900
assumptions:
  - {about: cluster, text: The price of a node is an illustration.}
