import { parseAddress } from '../address.js';
import { expandHosts } from '../ranges.js';
import type { Format } from './format.js';

/** `-i web1,web2:2222` */
export const hostList = commaList((entry) => {
  const address = parseAddress(entry);
  return address && !address.host.includes('[') ? { names: [address.host], port: address.port } : { names: [entry] };
});

/** `-i 'web[1:9],'` */
export const advancedHostList = commaList(expandHosts);

function commaList(hostsOf: (entry: string) => { names: string[]; port?: bigint | undefined }): Format {
  return {
    readsFiles: false,
    accepts: (source) => source.includes(','),
    read(source, graph) {
      for (const entry of source.split(',').map((text) => text.trim())) {
        if (entry === '') continue;
        const { names, port } = hostsOf(entry);
        for (const name of names) if (!graph.hosts.has(name)) graph.ungrouped.addHost(graph.host(name, port));
      }
    },
  };
}
