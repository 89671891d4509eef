package dev.mtt.runtime.support;

import dev.mtt.runtime.TablePath;
import dev.mtt.runtime.TableSchema;
import java.util.List;

/**
 * What one instance of a generated class gets that its shards do not share.
 *
 * @param paths the table's names on its way, by hop
 */
public record TableSetup(
        JobModel job, JobContext context, JobModel.Table table, List<TablePath> paths, List<TableSchema> outputs) {
    /** The table's name at one point of the job. */
    public String path(int hop) {
        return paths.get(hop).toString();
    }
}
