# Every field of a Tilemap Board of release 1.0. Each fileID stands for an object of ReleasedSceneTests.
--- !u!114 &8
MonoBehaviour:
  m_Script: {fileID: 11500000, guid: b76f97b6002ad73f4cad48566c67016f, type: 3}
  m_Name:
  terrainSet: {fileID: 1}
  ground:
  - {fileID: 5}
  - {fileID: 0}
  - {fileID: 6}
  obstacles:
  - {fileID: 7}
  diagonals: 1
  margin: 2
  gizmoProfile: 1
