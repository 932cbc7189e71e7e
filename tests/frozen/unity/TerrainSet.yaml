# Every field of a Terrain Set of release 1.0. Each fileID stands for an object of ReleasedSceneTests.
--- !u!114 &11400000
MonoBehaviour:
  m_Script: {fileID: 11500000, guid: f52a35fd1cdd8f2bfaf02d5a6dfc8a30, type: 3}
  m_Name: Lands
  terrains:
  - name: Plain
    cost: 1
    blocksSight: 0
    tiles:
    - {fileID: 2}
    - {fileID: 0}
  - name: Forest
    cost: 3
    blocksSight: 1
    tiles:
    - {fileID: 3}
  - name: Water
    cost: 0
    blocksSight: 0
    tiles:
    - {fileID: 4}
  profiles:
  - name: Foot
    costs: []
    straight: 0
    diagonal: 0
    corners: 0
    friendsBlock: 0
    crossEnemies: 0
    limitClimb: 0
    climb: 0
    limitDrop: 0
    drop: 0
    climbCost: 0
    zoneStops: 0
    zoneLeaveCost: 0
  - name: Horse
    costs:
    - terrain: Forest
      cost: 5
    - terrain: Water
      cost: 9
    straight: 10
    diagonal: 14
    corners: 1
    friendsBlock: 1
    crossEnemies: 1
    limitClimb: 1
    climb: 2
    limitDrop: 1
    drop: 3
    climbCost: 4
    zoneStops: 1
    zoneLeaveCost: 6
  obstaclesBlockSight: 0
