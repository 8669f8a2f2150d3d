version: 1
title: Two ways to be rejected
summary: The placement processor can fail to place a container, or fail to commit it.
story: >-
  A database wants five replicas of 4 GiB, no two on one node. There are four nodes of 16 GiB, and its queue is
  guaranteed 10% of them. The placement processor handles the constraint.
question:
  text: What happens to the fifth replica?
  choices: [It waits for a node, It shares a node, It is rejected]
  answer: 3
  because: >-
    The processor does not wait. What it finds no node for is rejected with COULD_NOT_PLACE_ON_NODE. What it places,
    but the queue’s limits then refuse, is rejected with COULD_NOT_SCHEDULE_ON_NODE.
controls:
  - {name: nodes, label: Nodes, range: [3, 6, 1], field: [yarn, nodes, worker, count], help: Each has 16 GiB.}
  - {name: factor, label: User limit factor, range: [1, 5, 1], property: yarn.scheduler.capacity.root.db.user-limit-factor}
goal:
  text: Run all five replicas.
  checks:
    - {text: None lacks a node, at: 60, app: store, measure: COULD_NOT_PLACE_ON_NODE, at_most: 0}
    - {text: None is refused by the queue, at: 60, app: store, measure: COULD_NOT_SCHEDULE_ON_NODE, at_most: 0}
    - {text: 5 replicas run, at: 60, app: store, measure: running, at_least: 5}
hints:
  - The two reasons have different cures. One is about nodes, and the other about limits.
  - Five replicas need five nodes and 20 GiB. One user may hold about the guarantee times the factor.
solution:
  set: {nodes: 5, factor: 3}
  text: A fifth node gives every replica a place, and the higher user limit lets the scheduler commit them all.
charts: [allocation, nodes, reasons]
start:
  yarn:
    properties:
      yarn.resourcemanager.placement-constraints.handler: placement-processor
      yarn.scheduler.capacity.root.queues: db,batch
      yarn.scheduler.capacity.root.db.capacity: 10
      yarn.scheduler.capacity.root.batch.capacity: 90
    nodes: [{name: worker, count: 4, resources: {memory-mb: 16384, vcores: 8}}]
    apps:
      - name: store
        queue: db
        requests:
          - {count: 5, resources: {memory-mb: 4096, vcores: 1}, duration: 300, tags: [db], constraint: "notin,node,db"}
