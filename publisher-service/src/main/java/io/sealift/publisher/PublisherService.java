package io.sealift.publisher;

import io.quarkus.runtime.annotations.QuarkusMain;
import io.sealift.core.chunk.StoreLayout;
import io.sealift.core.port.Target;
import io.sealift.core.work.Stage;
import io.sealift.payload.DirectoryStore;
import io.sealift.sqlserver.SqlServerTarget;
import io.sealift.worker.node.Node;
import io.sealift.worker.node.Service;
import io.sealift.worker.node.Settings;
import java.util.function.Function;

/** The publisher. Control work has its own threads, so settling never waits for a publication. */
@QuarkusMain
public class PublisherService extends Service {
  @Override
  public void start(Node node) {
    Settings settings = node.settings();
    String schema = settings.schema();
    Function<String, Target> targets =
        name -> new SqlServerTarget(settings.connection(name), schema);
    node.work(Stage.INSPECT, new Inspector(targets));
    node.work(Stage.PUBLISH, new Publisher(targets));
    node.work(
        Stage.CONTROL,
        new Controller(
            targets,
            new DirectoryStore(settings.storeDirectory()),
            new StoreLayout(settings.installation())));
  }
}
