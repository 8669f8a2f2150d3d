version: 1
name: Morning rush
description: Analysts arrive while the night's ETL still runs, and a database cannot place all its servers.
yarn:
  properties:
    yarn.scheduler.capacity.root.queues: etl,adhoc,serving,ml
    yarn.scheduler.capacity.root.etl.queues: ingest,reports
    yarn.scheduler.capacity.root.etl.capacity: "50"
    yarn.scheduler.capacity.root.etl.ingest.capacity: "60"
    yarn.scheduler.capacity.root.etl.ingest.user-limit-factor: "2"
    yarn.scheduler.capacity.root.etl.reports.capacity: "40"
    yarn.scheduler.capacity.root.adhoc.capacity: "25"
    yarn.scheduler.capacity.root.serving.capacity: "20"
    yarn.scheduler.capacity.root.ml.capacity: "5"
    yarn.scheduler.capacity.root.accessible-node-labels.gpu.capacity: "100"
    yarn.scheduler.capacity.root.ml.accessible-node-labels: gpu
    yarn.scheduler.capacity.root.ml.accessible-node-labels.gpu.capacity: "100"
    yarn.resourcemanager.placement-constraints.handler: placement-processor
    yarn.resourcemanager.opportunistic-container-allocation.enabled: "true"
    yarn.nodemanager.opportunistic-containers-max-queue-length: "2"
  partitions:
    - {name: gpu, exclusive: true}
  nodes:
    - {name: worker, count: 6, racks: 2, resources: {memory-mb: 32768, vcores: 8}}
    - {name: gpu, count: 2, partition: gpu, resources: {memory-mb: 32768, vcores: 8}}
  apps:
    - name: clickstream
      queue: root.etl.ingest
      user: etl
      master: {memory-mb: 2048, vcores: 1}
      requests: [{count: 60, resources: {memory-mb: 4096, vcores: 1}, duration: 240}]
    - name: cohort-query
      queue: root.adhoc
      user: analyst
      submit: 240
      master: {memory-mb: 2048, vcores: 1}
      requests: [{count: 48, resources: {memory-mb: 4096, vcores: 2}, duration: 180}]
    - name: train-ranker
      queue: root.ml
      user: ml
      submit: 120
      requests: [{count: 4, resources: {memory-mb: 8192, vcores: 2}, duration: 600, partition: gpu}]
