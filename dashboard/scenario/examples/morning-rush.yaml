version: 1
name: Morning rush
description: Analysts arrive while the night’s ETL still runs and the GPU nodes stand idle. Flip any switch to see who gains.
yarn:
  properties:
    yarn.scheduler.capacity.legacy-queue-mode.enabled: "false"
    yarn.scheduler.capacity.maximum-am-resource-percent: "0.2"
    yarn.scheduler.capacity.root.queues: etl,adhoc,serving,ml
    yarn.scheduler.capacity.root.etl.capacity: "50"
    yarn.scheduler.capacity.root.etl.queues: ingest,reports
    yarn.scheduler.capacity.root.etl.ingest.capacity: 2w
    yarn.scheduler.capacity.root.etl.ingest.user-limit-factor: "2"
    yarn.scheduler.capacity.root.etl.reports.capacity: 1w
    yarn.scheduler.capacity.root.adhoc.capacity: "25"
    # Legacy mode ignores an absolute maximum on a percentage queue.
    yarn.scheduler.capacity.root.adhoc.maximum-capacity: "[memory=73728,vcores=36]"
    yarn.scheduler.capacity.root.adhoc.user-limit-factor: "3"
    yarn.scheduler.capacity.root.serving.capacity: "20"
    yarn.scheduler.capacity.root.ml.capacity: "5"
    yarn.scheduler.capacity.root.ml.accessible-node-labels: gpu
    yarn.scheduler.capacity.root.ml.accessible-node-labels.gpu.capacity: "100"
    yarn.scheduler.capacity.root.accessible-node-labels.gpu.capacity: "100"
    yarn.resourcemanager.placement-constraints.handler: placement-processor
    yarn.resourcemanager.opportunistic-container-allocation.enabled: "true"
    # With this comparator the ResourceManager hands out every opportunistic container, and the node's policy decides.
    yarn.resourcemanager.nm-container-queuing.load-comparator: QUEUE_WAIT_TIME
    yarn.nodemanager.opportunistic-containers-max-queue-length: "2"
  partitions:
    - {name: gpu, exclusive: true}
  nodes:
    - {name: worker, count: 6, racks: 2, price: 0.6, resources: {memory-mb: 32768, vcores: 16}}
    - {name: gpu, count: 2, racks: 2, price: 3.1, partition: gpu, resources: {memory-mb: 32768, vcores: 16}}
  apps:
    - name: hbase
      queue: root.serving
      user: hbase
      master: {memory-mb: 1024, vcores: 1}
      requests:
        # Three, each on a rack of its own, where there are two racks.
        - {count: 3, resources: {memory-mb: 1024, vcores: 1}, tags: [zk], constraint: "notin,rack,zk"}
        # One on each node, which is more than the queue lets one user have.
        - {count: 6, resources: {memory-mb: 8192, vcores: 2}, delay: 10, tags: [rs], constraint: "notin,node,rs"}
    - name: clickstream
      queue: root.etl.ingest
      user: etl
      submit: 20
      master: {memory-mb: 2048, vcores: 1}
      requests:
        - {count: 128, resources: {memory-mb: 2048, vcores: 1}, duration: 190}
        - {count: 8, resources: {memory-mb: 4096, vcores: 1}, duration: 240, stage: 1}
    - name: train-ranker
      queue: root.ml
      user: ml
      submit: 60
      master: {memory-mb: 1024, vcores: 1}
      requests: [{count: 2, resources: {memory-mb: 8192, vcores: 4}, duration: 420, partition: gpu}]
    - name: cohorts
      queue: root.adhoc
      user: analyst1
      submit: 240
      master: {memory-mb: 2048, vcores: 1}
      requests: [{count: 50, resources: {memory-mb: 4096, vcores: 4}, duration: 170}]
    - name: daily-sales
      queue: root.etl.reports
      user: finance
      submit: 420
      master: {memory-mb: 2048, vcores: 1}
      requests: [{count: 24, resources: {memory-mb: 4096, vcores: 1}, duration: 220}]
    - name: funnels
      queue: root.adhoc
      user: analyst2
      submit: 720
      master: {memory-mb: 2048, vcores: 1}
      requests: [{count: 44, resources: {memory-mb: 4096, vcores: 3}, duration: 160}]
    - name: warm-cache
      queue: root.serving
      user: cache
      submit: 1000
      requests: [{count: 20, resources: {memory-mb: 8192, vcores: 1}, duration: 70, execution: OPPORTUNISTIC}]
mesos:
  region: east
  roles:
    - {name: data, weight: 2}
    - {name: web, guarantee: {cpus: 6, mem: 24576}}
    - {name: ci, limit: {cpus: 6, mem: 24576}}
  agents:
    - name: agent
      count: 3
      resources: {cpus: 8, mem: 32768, disk: 102400}
      revocable: {cpus: 2}
    - name: store
      resources: {cpus: 8, mem: 32768, disk: 307200}
      reservations: [{roles: [data, data/batch], resources: {cpus: 4, mem: 16384}}]
      volumes: [{name: features, role: data, disk: 204800, shared: true}]
    - {name: cuda, resources: {cpus: 8, mem: 32768, disk: 102400, gpus: 2}}
    - {name: cloud, region: west, resources: {cpus: 8, mem: 32768, disk: 102400}}
  frameworks:
    - name: spark
      roles: [data/batch, data/stream]
      capabilities: [MULTI_ROLE, REVOCABLE_RESOURCES, SHARED_RESOURCES]
      submit: 30
      suppress: true
      relaunch: true
      kill_grace_seconds: 90
      requests:
        - {count: 2, resources: {cpus: 2, mem: 8192}, role: data/stream, hosts: [agent-1, agent-2]}
        - {count: 2, resources: {cpus: 1, mem: 4096}, duration: 420, volume: features}
        - {count: 3, resources: {cpus: 2, mem: 2048}, duration: 720, revocable: [cpus]}
        - {count: 22, resources: {cpus: 2, mem: 6144}, duration: 200, delay: 60}
    - name: marathon
      roles: [web]
      capabilities: [PARTITION_AWARE, TASK_KILLING_STATE, REGION_AWARE]
      suppress: true
      requests:
        - {count: 2, resources: {cpus: 2, mem: 8192}, duration: 1200, hosts: [agent-3]}
        - {count: 3, resources: {cpus: 2, mem: 8192}, duration: 480, delay: 360}
    - name: jenkins
      roles: [ci]
      submit: 60
      suppress: true
      requests: [{count: 10, resources: {cpus: 2, mem: 4096}, duration: 240}]
events:
  - {at: 420, kind: unreachable, target: agent-1}
  - {at: 600, kind: return, target: agent-1}
  - {at: 690, kind: revoke, target: agent-2}
  - {at: 1050, kind: kill, target: spark}
