//! The assignment problem, by the Hungarian method with shortest augmenting paths.

/// Gives each row a column of its own, for the greatest total worth. There must be no fewer columns than rows.
pub fn best_matching(rows: usize, columns: usize, worth: impl Fn(usize, usize) -> f32) -> Vec<usize> {
    let mut row_potential = vec![0.0; rows];
    let mut column_potential = vec![0.0; columns];
    let mut column_of = vec![0; rows];
    let mut row_of: Vec<Option<usize>> = vec![None; columns];
    let mut distance = vec![0.0; columns];
    let mut reached_from = vec![0; columns];
    let mut is_settled = vec![false; columns];

    for new_row in 0..rows {
        distance.fill(f32::INFINITY);
        is_settled.fill(false);

        // Dijkstra's search, from the new row to a column that no row has.
        let mut row = new_row;
        let mut length = 0.0;
        let free_column = loop {
            for column in (0..columns).filter(|&column| !is_settled[column]) {
                let through_row = length - worth(row, column) - row_potential[row] - column_potential[column];
                if through_row < distance[column] {
                    distance[column] = through_row;
                    reached_from[column] = row;
                }
            }
            let open = (0..columns).filter(|&column| !is_settled[column]);
            let nearest = open.min_by(|&a, &b| distance[a].total_cmp(&distance[b])).expect("a column is free");
            is_settled[nearest] = true;
            length = distance[nearest];
            match row_of[nearest] {
                Some(owner) => row = owner,
                None => break nearest,
            }
        };

        row_potential[new_row] += length;
        for column in (0..columns).filter(|&column| is_settled[column]) {
            column_potential[column] -= length - distance[column];
            if let Some(owner) = row_of[column] {
                row_potential[owner] += length - distance[column];
            }
        }

        // Each row on the path moves on to the column that it reached.
        let mut column = free_column;
        loop {
            let row = reached_from[column];
            row_of[column] = Some(row);
            std::mem::swap(&mut column_of[row], &mut column);
            if row == new_row {
                break;
            }
        }
    }
    column_of
}
