version: 1
title: Dominant resource fairness
summary: Mesos evens out each role’s share of the resource that it uses most.
story: >-
  An agent has 18 CPUs and 36 GiB. A task of cache takes 1 CPU and 4 GiB, and a task of render takes 3 CPUs and
  1 GiB. Both have plenty of tasks, and take one from each offer.
question:
  text: How many tasks does each run?
  choices: [The same number, "cache 6, render 4", "cache 9, render 3"]
  answer: 2
  because: The next offer goes to the lower dominant share. They end level, with two thirds of the memory and two thirds of the CPUs.
controls:
  - {name: cache, label: Weight of cache, range: [1, 5, 0.5], field: [mesos, roles, cache, weight], help: A role’s weight is 1 by default.}
  - {name: render, label: Weight of render, range: [1, 5, 0.5], field: [mesos, roles, render, weight], help: A role’s weight is 1 by default.}
goal:
  text: A deadline is near. Favour render, without shutting cache out.
  checks:
    - {text: render runs 5 tasks or more, at: 60, app: render, measure: running, at_least: 5}
    - {text: cache runs 3 tasks or more, at: 60, app: cache, measure: running, at_least: 3}
hints:
  - The allocator compares dominant shares after dividing each by its role’s weight.
  - Five render tasks hold 83% of the CPUs, and three cache tasks 33% of the memory.
solution:
  set: {render: 2.5}
  text: With more weight, render’s larger share counts as level with cache’s smaller one.
charts: [dominant, allocation, standing]
resource: cpus
start:
  mesos:
    roles: [{name: cache}, {name: render}]
    agents: [{name: agent, resources: {cpus: 18, mem: 36864}}]
    frameworks:
      - name: cache
        roles: [cache]
        tasks_per_offer: 1
        refuse_seconds: 0
        requests: [{count: 12, resources: {cpus: 1, mem: 4096}, duration: 120}]
      - name: render
        roles: [render]
        tasks_per_offer: 1
        refuse_seconds: 0
        requests: [{count: 8, resources: {cpus: 3, mem: 1024}, duration: 120}]
