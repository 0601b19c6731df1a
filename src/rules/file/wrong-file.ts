import type { Entry, SiteFile } from '../../config/types.js';
import { propertyOf } from '../../hadoop/properties/catalogue.js';
import { knownProperty } from '../../hadoop/properties/names.js';
import type { Diagnosis, Rule } from '../rule.js';
import { isScript, isWritten, judgeEntries } from './entries.js';

export const wrongFile: Rule = {
  name: 'wrong-file',
  docs: {
    summary: 'A property is in a file where it has no effect.',
    why: "Each site file is loaded just after its own defaults. A YARN property in mapred-site.xml, or a MapReduce one in core-site.xml, is therefore overwritten by the defaults that come later. A job's own settings never reach the ResourceManager or the NodeManagers.",
    example: '# mapred-site.xml\nyarn.nodemanager.resource.memory-mb=16384',
    fix: 'Move it to the file that the finding names.',
    silence: 'When the file is merged into others before Hadoop reads it.',
  },
  hides: ['node-size-not-set', 'framework-name', 'deprecated-property'],
  check({ settings }) {
    const overwritten = settings
      .ignored()
      .filter(({ entry, why }) => why === 'wrong-file' && isWritten(entry))
      .map(({ entry, name }) => {
        const harmless = settings.text(name)?.trim() === entry.value?.trim();
        return diagnose(entry, name, propertyOf(name)?.site, harmless);
      });
    const others = judgeEntries(settings, (entry) => {
      const home = homeOfStray(entry);
      const { name } = entry;
      if (!home) return undefined;
      const winner = settings.get(name)?.entry;
      return diagnose(entry, name, home, winner?.site === home && winner.value === entry.value);
    });
    return [...overwritten, ...others];
  },
};

/** The resolver knows the catalogue's properties only, and takes a job's word for the daemons'. */
function homeOfStray({ name, site, value, final, location }: Entry): SiteFile | undefined {
  if (value === undefined || final) return undefined;
  if (!site) {
    const forDaemon = /^yarn\.(?:nodemanager|scheduler)\./.test(name);
    return forDaemon && isScript(location) ? (propertyOf(name)?.site ?? 'yarn-site') : undefined;
  }
  if (site !== 'core-site' && !(site === 'mapred-site' && name.startsWith('yarn.'))) return;
  const home = propertyOf(name) ? undefined : knownProperty(name)?.site;
  return home !== site && (home === 'yarn-site' || home === 'mapred-site') ? home : undefined;
}

function diagnose(entry: Entry, name: string, home?: SiteFile, harmless = false): Diagnosis {
  const here = entry.site ? `in ${entry.site}` : "in a job's own settings";
  return {
    severity: harmless ? 'info' : 'warning',
    message: `${entry.name} has no effect ${here}. It belongs in ${home}.xml.`,
    properties: [name],
    location: entry.location,
  };
}
