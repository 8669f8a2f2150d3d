package queuescope;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.thirdparty.com.google.common.util.concurrent.MoreExecutors;
import org.apache.hadoop.yarn.ams.ApplicationMasterServiceProcessor;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateRequest;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateResponse;
import org.apache.hadoop.yarn.api.protocolrecords.FinishApplicationMasterRequest;
import org.apache.hadoop.yarn.api.protocolrecords.FinishApplicationMasterResponse;
import org.apache.hadoop.yarn.api.protocolrecords.RegisterApplicationMasterRequest;
import org.apache.hadoop.yarn.api.protocolrecords.RegisterApplicationMasterResponse;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
import org.apache.hadoop.yarn.api.records.SchedulingRequest;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.server.resourcemanager.OpportunisticContainerAllocatorAMService;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.constraint.processor.PlacementConstraintProcessor;
import org.apache.hadoop.yarn.util.Records;

/**
 * The masters' calls to the ResourceManager, made past its RPC layer. If `threaded`, the placement processor's
 * pools run on their own threads, which are waited for after each call. If not, it places within the call and commits
 * just after it, which is the order that its threads usually give.
 */
final class MasterChannel {
  private final Cluster cluster;
  private final ApplicationMasterServiceProcessor chain;
  private final List<ThreadPoolExecutor> pools = new ArrayList<>();
  private final BlockingQueue<Runnable> commits = new LinkedBlockingQueue<>();
  /** Heartbeats that see the placement processor through all its attempts; zero under the other handlers. */
  final int placementBeats;

  MasterChannel(Cluster cluster, boolean threaded) {
    this.cluster = cluster;
    chain = Cluster.field(cluster.masterService, "amsProcessingChain");
    Object link = Cluster.field(chain, "head");
    if (cluster.masterService instanceof OpportunisticContainerAllocatorAMService) {
      link = Cluster.field(link, "nextProcessor");
    }
    if (link instanceof PlacementConstraintProcessor) {
      Object dispatcher = Cluster.field(link, "placementDispatcher");
      if (threaded) {
        pools.add(Cluster.field(link, "schedulingThreadPool"));
        pools.add(Cluster.field(dispatcher, "algorithmThreadPool"));
      } else {
        Cluster.setField(dispatcher, "algorithmThreadPool", MoreExecutors.newDirectExecutorService());
        Cluster.setField(link, "schedulingThreadPool", new ThreadPoolExecutor(0, 1, 0, TimeUnit.SECONDS, commits) {
          @Override
          public void execute(Runnable commit) {
            commits.add(commit);
          }
        });
      }
      placementBeats = Math.max(1, Cluster.<Integer>field(link, "retryAttempts")) * (threaded ? 3 : 1) + 1;
    } else {
      placementBeats = 0;
    }
  }

  void register(ApplicationAttemptId attempt) throws IOException, YarnException {
    chain.registerApplicationMaster(attempt, RegisterApplicationMasterRequest.newInstance("", 0, ""),
        Records.newRecord(RegisterApplicationMasterResponse.class));
    cluster.dispatcher.drain();
  }

  AllocateResponse allocate(
      ApplicationAttemptId attempt, List<ResourceRequest> asks, List<SchedulingRequest> placements) throws YarnException {
    AllocateRequest request = AllocateRequest.newBuilder().askList(asks).schedulingRequests(placements).build();
    AllocateResponse response = Records.newRecord(AllocateResponse.class);
    chain.allocate(attempt, request, response);
    while (!commits.isEmpty()) {
      commits.remove().run();
    }
    while (pools.stream().anyMatch(pool -> pool.getCompletedTaskCount() < pool.getTaskCount())) {
      LockSupport.parkNanos(50_000);
    }
    return response;
  }

  void close() {
    pools.forEach(ThreadPoolExecutor::shutdown);
  }

  void finish(ApplicationAttemptId attempt) {
    chain.finishApplicationMaster(attempt,
        FinishApplicationMasterRequest.newInstance(FinalApplicationStatus.SUCCEEDED, "", ""),
        FinishApplicationMasterResponse.newInstance(false));
    cluster.dispatcher.drain();
  }
}
