//! Sorting things into groups, where they can be compared but not ordered or hashed.

/// Groups the items that are `alike`. Both the groups and their members keep the order in which they came.
pub fn group_by<T>(items: impl IntoIterator<Item = T>, alike: impl Fn(&T, &T) -> bool) -> Vec<Vec<T>> {
    let mut groups: Vec<Vec<T>> = Vec::new();
    for item in items {
        match groups.iter_mut().find(|group| alike(&group[0], &item)) {
            Some(group) => group.push(item),
            None => groups.push(vec![item]),
        }
    }
    groups
}

/// The first of each of the groups that [`group_by`] would make.
pub fn unique_by<T>(items: impl IntoIterator<Item = T>, alike: impl Fn(&T, &T) -> bool) -> Vec<T> {
    group_by(items, alike).into_iter().filter_map(|group| group.into_iter().next()).collect()
}
