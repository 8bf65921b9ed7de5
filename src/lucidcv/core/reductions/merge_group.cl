// Merges the records of a work-group's items. The including file defines `Record` and `merge_into` first.

// Items whose numbers agree modulo `across` are merged, and the first `across` items get the results.
// `records` has room for the group. Both sizes are powers of two.
INLINE void merge_group(__local Record *records, Record *own, int across) {
#if !CPU_SHAPED
    const int item = get_local_id(0);
    records[item] = *own;
    int distance = get_local_size(0);
    do {  // PoCL miscompiles a barrier in a loop that may have no turn
        barrier(CLK_LOCAL_MEM_FENCE);
        distance /= 2;
        if (item < distance && distance >= across) {
            merge_into(own, records[item + distance]);
            records[item] = *own;
        }
    } while (distance > across);
#endif
}
