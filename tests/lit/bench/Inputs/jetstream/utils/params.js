const prefetches = JetStreamParamsSource.get('prefetchResources') !== 'false';
