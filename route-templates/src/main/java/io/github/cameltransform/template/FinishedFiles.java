package io.github.cameltransform.template;

import java.io.File;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.component.file.FileEndpoint;
import org.apache.camel.component.file.GenericFile;
import org.apache.camel.component.file.GenericFileOperations;
import org.apache.camel.component.file.strategy.FileChangedExclusiveReadLockStrategy;

/** Takes a file once it has not changed for a second. One that is still being written would be moved away with its end unread. */
final class FinishedFiles extends FileChangedExclusiveReadLockStrategy {
    private static final long QUIET_MILLIS = 1000;

    /** Watches each file for the whole time, which would be slow for many. */
    private final FileChangedExclusiveReadLockStrategy watching = new FileChangedExclusiveReadLockStrategy();

    private FinishedFiles() {
        setMinLength(0);
        setMinAge(QUIET_MILLIS);
        setCheckInterval(QUIET_MILLIS / 5);
        setTimeout(10 * QUIET_MILLIS);
        watching.setMinLength(0);
        watching.setCheckInterval(QUIET_MILLIS);
        watching.setTimeout(10 * QUIET_MILLIS);
    }

    static void readOnlyThose(Endpoint folder) {
        ((FileEndpoint) folder).setExclusiveReadLockStrategy(new FinishedFiles());
    }

    /** A file's age says nothing if its time lies ahead, as from another machine's clock. */
    @Override
    public boolean acquireExclusiveReadLock(
            GenericFileOperations<File> operations, GenericFile<File> file, Exchange exchange) throws Exception {
        return file.getLastModified() > System.currentTimeMillis()
                ? watching.acquireExclusiveReadLock(operations, file, exchange)
                : super.acquireExclusiveReadLock(operations, file, exchange);
    }
}
