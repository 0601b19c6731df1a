import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.jobhistory.JobHistoryParser;

/** Parses one .jhist with Hadoop's own parser, and prints its task count and the parse's seconds. */
public class ParseHistory {
  public static void main(String[] args) throws Exception {
    // The raw file system, since checksums are not part of the work compared.
    FileSystem files = FileSystem.getLocal(new Configuration()).getRawFileSystem();
    long start = System.nanoTime();
    JobHistoryParser parser = new JobHistoryParser(files, new Path(args[0]));
    int tasks = parser.parse().getAllTasks().size();
    if (parser.getParseException() != null) throw parser.getParseException();
    System.out.println(tasks + " " + (System.nanoTime() - start) / 1e9);
  }
}
