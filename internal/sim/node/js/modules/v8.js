// Packages ask whether they are being loaded into a snapshot.
module.exports = host.guard({ startupSnapshot: { isBuildingSnapshot: () => false } }, 'v8', 'v8');
